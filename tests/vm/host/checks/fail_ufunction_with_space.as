// error: (5:2): Expected '{'
class AThing : AActor
{
	UFUNCTION ()
	void Run() {}
}

void Test_It(FUnitTest& T) {}
