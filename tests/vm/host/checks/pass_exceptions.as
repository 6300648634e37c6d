// An exception ends the call that native code made, and the script that caused that call goes on.
delegate int FJob();
event void FOnJob();

class AWorker : AActor
{
	FString Seen;

	UFUNCTION()
	int Work()
	{
		Break();
		return 5;
	}

	UFUNCTION()
	void Break()
	{
		Seen += "a";
		Throw("broken");
		Seen += "b";
	}

	UFUNCTION()
	void Finish() { Seen += "c"; }
}

void Test_TheCallerOfADelegateGoesOn(FUnitTest& T)
{
	auto Worker = SpawnActor(AWorker);
	FJob Job(Worker, n"Work");
	Test::ExpectThrows(1);
	T.AssertEquals(0, Job.Execute());
	T.AssertEquals("a", Worker.Seen);
}

void Test_ABroadcastGoesOn(FUnitTest& T)
{
	auto Worker = SpawnActor(AWorker);
	FOnJob OnJob;
	OnJob.AddUFunction(Worker, n"Break");
	OnJob.AddUFunction(Worker, n"Finish");
	Test::ExpectThrows(1);
	OnJob.Broadcast();
	T.AssertEquals("ac", Worker.Seen);
}
