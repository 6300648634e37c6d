// error: may stand inside #if only for
class AThing : AActor
{
#if WITH_SERVER_CODE
	UFUNCTION()
	void Run() {}
#endif
}

void Test_It(FUnitTest& T) {}
