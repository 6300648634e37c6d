// error: Expected
class AThing : AActor
{
	UFUNCTION ()
	void Run() {}
}

void Test_It(FUnitTest& T) {}
