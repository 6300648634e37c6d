// error: A timer needs a world
class UAlarm
{
	UFUNCTION()
	void Ring() {}
}

void Test_It(FUnitTest& T)
{
	System::SetTimer(NewObject(GetTransientPackage(), UAlarm), n"Ring", 1.0);
}
