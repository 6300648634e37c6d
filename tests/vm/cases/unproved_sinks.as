// Each delegate here is stored by something that only looks like a field or a plain call, so no closure may be freed.
delegate void FJob();
event void FOnFell();

struct FJobQueue
{
	TArray<FJob> Jobs;

	void opAssign(FJob Job) { Jobs.Add(Job); }
}

class UHealth : UStudioPart
{
	FOnFell OnFell;
	int Bounty = 5;

	void Die()
	{
		GetOwner().DestroyActor();
		OnFell.Broadcast();
	}
}

class AForeman : AActor
{
	TArray<FJob> Waiting;
	FJobQueue Queue;
	int Ran = 0;

	void SetNext(FJob Job) property { Waiting.Add(Job); }

	void Offer(TOptional<FJob> Job) { Waiting.Add(Job.GetValue()); }

	// It has the name of the array's method that it calls.
	void Add(FJob Job) { Waiting.Add(Job); }

	// Only the overload that converts its argument keeps it.
	void Give(int Count, TOptional<FJob> Job) { Waiting.Add(Job.GetValue()); }
	void Give(FString Label, FJob Job) { Job.Execute(); }

	void Plan(int Step)
	{
		Next = FJob([Step] { Ran += Step; });
		Offer(FJob([Step] { Ran += Step; }));
		Add([Step] { Ran += Step; });
		Give(1, FJob([Step] { Ran += Step; }));
		Queue = FJob([Step] { Ran += Step; });
	}

	void Watch(UHealth Health) { Health.OnFell.AddLambda([Health] { Ran += Health.Bounty; }); }
}

void Test_EveryJobRuns(FUnitTest& T)
{
	auto Foreman = SpawnActor(AForeman);
	for (int Round = 0; Round < 10; ++Round)
		Foreman.Plan(1);
	System::CollectGarbage();
	for (FJob Job : Foreman.Waiting)
		Job.ExecuteIfBound();
	for (FJob Job : Foreman.Queue.Jobs)
		Job.ExecuteIfBound();
	T.AssertEquals(50, Foreman.Ran);
}

void Test_ADestroyedSourceIsStillCaptured(FUnitTest& T)
{
	auto Foreman = SpawnActor(AForeman);
	auto Health = UHealth::Create(SpawnActor(AActor));
	Foreman.Watch(Health);
	Health.Die();
	T.AssertEquals(5, Foreman.Ran);
}
