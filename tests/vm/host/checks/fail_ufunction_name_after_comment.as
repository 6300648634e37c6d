// error: UFUNCTION '/**/Run' was not found
class AThing : AActor
{
	UFUNCTION()
	void /**/Run() {}
}

void Test_It(FUnitTest& T) {}
