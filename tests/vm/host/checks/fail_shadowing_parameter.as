// error: Parameter 'Outer' shadows a member of UObject
class AThing : AActor
{
	void Run(int Outer) {}
}

void Test_It(FUnitTest& T) {}
