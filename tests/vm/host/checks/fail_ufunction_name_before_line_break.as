// error: UFUNCTION 'Run\n' was not found
class AThing : AActor
{
	UFUNCTION()
	void Run
	() {}
}

void Test_It(FUnitTest& T) {}
