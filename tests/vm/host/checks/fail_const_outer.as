// error: No matching signatures to 'NewObject(const AThing
class AThing : AActor
{
	void Make() const { NewObject(this, UObject); }
}

void Test_It(FUnitTest& T) {}
