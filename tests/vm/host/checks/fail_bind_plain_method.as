// error: AThing has no UFUNCTION named 'Run'
class AThing : AActor
{
	void Run() {}
}

void Test_It(FUnitTest& T)
{
	System::SetTimer(SpawnActor(AThing), n"Run", 1.0);
}
