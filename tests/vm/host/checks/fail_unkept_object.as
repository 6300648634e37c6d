// error: expected 1, got 0
class UAlarm
{
	int Rings = 0;

	UFUNCTION()
	void Ring() { Rings += 1; }
}

void Test_It(FUnitTest& T)
{
	auto Alarm = NewObject(SpawnActor(AActor), UAlarm);
	System::SetTimer(Alarm, n"Ring", 1.0);
	System::CollectGarbage();
	Test::Advance(2.0);
	T.AssertEquals(1, Alarm.Rings);
}
