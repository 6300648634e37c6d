// error: The result of Size() is unused
class AThing : AActor
{
	int Size() const { return 1; }
	void Run() { Size(); }
}

void Test_It(FUnitTest& T) {}
