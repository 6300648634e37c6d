// A call that may go to a member proves nothing through the global function of the same name.
delegate void FJob();
delegate int FRead();

void Enqueue(FJob Job) { Job.Execute(); }
void Refill(int Count) {}

struct FQueue
{
	TArray<FJob> Jobs;

	void opCall(FJob Job) { Jobs.Add(Job); }
}

struct FPump
{
	void opCall(int& Count) { Count = 7; }
}

class AWorker : AActor
{
	FQueue Enqueue;
	FPump Refill;
	int Ran = 0;

	void Forward(FJob Job) { Enqueue(Job); }
	void Plan(int Step) { Enqueue([Step] { Ran += Step; }); }
	void PlanForwarded(int Step) { Forward([Step] { Ran += Step; }); }

	int Refilled()
	{
		int Count = 1;
		FRead Read = [&Count] { return Count; };
		Refill(Count);
		return Read.Execute();
	}
}

void Test_AMemberWithOpCallKeepsCallbacks(FUnitTest& T)
{
	auto Worker = SpawnActor(AWorker);
	for (int Index = 0; Index < 10; ++Index)
	{
		Worker.Plan(1);
		Worker.PlanForwarded(100);
	}
	System::CollectGarbage();
	for (FJob Job : Worker.Enqueue.Jobs)
	{
		Job.ExecuteIfBound();
	}
	T.AssertEquals(1010, Worker.Ran);
}

void Test_AMemberWithOpCallChangesItsArgument(FUnitTest& T) { T.AssertEquals(7, SpawnActor(AWorker).Refilled()); }
