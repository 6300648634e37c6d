// A property with a setter and no getter tells which delegate a lambda becomes.
delegate void FJob(int Times);

class AWorker : AActor
{
	TArray<FJob> Jobs;
	int Ran = 0;

	void SetNext(FJob Job) property { Jobs.Add(Job); }

	void Plan(int Step)
	{
		Next = [Step](auto Times) { Ran += Step * Times; };
		this.Next = [Step] { Ran += 100 * Step; };
	}
}

void Test_EveryAssignedLambdaStaysAlive(FUnitTest& T)
{
	auto Worker = SpawnActor(AWorker);
	for (int Index = 0; Index < 10; ++Index)
		Worker.Plan(1);
	System::CollectGarbage();
	for (FJob Job : Worker.Jobs)
	{
		Job.ExecuteIfBound(2);
	}
	T.AssertEquals(1020, Worker.Ran);
}
