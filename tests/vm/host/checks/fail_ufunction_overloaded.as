// error: must have a unique name
class AThing : AActor
{
	UFUNCTION()
	void Run() {}
	void Run(int Times) {}
}

void Test_It(FUnitTest& T) {}
