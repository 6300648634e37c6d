// error: may stand inside #if only for
class AThing : AActor
{
#if TEST
	UFUNCTION()
	void Run() {}
#endif
}

void Test_It(FUnitTest& T) {}
