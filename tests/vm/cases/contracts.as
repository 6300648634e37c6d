// A contract bounds the closures that a callee is given, and frees none that the callee can still call.
delegate void FTask();

int Live()
{
	System::CollectGarbage();
	return Test::LiveObjects();
}

class UClock : UObject
{
	TArray<FTask> Pending;
	TArray<FTask> Repeating;
	FTask Update;

	UFUNCTION(Meta = (CallbackLifetime = "Call"))
	void Twice(UObject Object, FName Function)
	{
		FTask Task(Object, Function);
		Task.Execute();
		System::CollectGarbage();
		Task.Execute();
	}

	UFUNCTION(Meta = (CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping"))
	void After(UObject Object, FName Function, bool bLooping = false)
	{
		if (bLooping)
			Repeating.Add(FTask(Object, Function));
		else if (!Has(Object))
			Pending.Add(FTask(Object, Function));
	}

	UFUNCTION(Meta = (CallbackLifetime = "Once"))
	void Post(FTask Task) { Pending.Add(Task); }

	UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
	void SetUpdate(FTask Task) { Update = Task; }

	UFUNCTION(Meta = (CallbackAliveWhile = "{receiver}.Has({object})"))
	int Schedule(FTask Task)
	{
		Pending.Add(Task);
		return Pending.Num();
	}

	bool Has(UObject Object) const
	{
		for (FTask Task : Pending)
		{
			if (Task.GetUObject() == Object)
				return true;
		}
		return false;
	}

	void Run()
	{
		System::CollectGarbage();
		TArray<FTask> Due = Pending;
		Pending.Empty();
		for (FTask Task : Due)
			Task.Execute();
		for (FTask Task : Repeating)
			Task.Execute();
	}
}

class AWorker : AActor
{
	UClock Clock;
	UClock Spare;
	int Sum = 0;
	int Asked = 0;

	UClock GetCounted() property
	{
		Asked += 1;
		return Clock;
	}

	void Now(int Value) { Clock.Twice([Value] { Sum += Value; }); }
	void Later(int Value) { Clock.After([Value] { Sum += Value; }); }
	void Maybe(int Value, bool bRepeat) { Clock.After([Value] { Sum += Value; }, bRepeat); }
	void Follow(UClock Which, int Value) { Which.SetUpdate([Value] { Sum += Value; }); }
	void FollowCounted(int Value) { Counted.SetUpdate([Value] { Sum += Value; }); }
	int Queue(UClock Which, int Value) { return Which.Schedule([Value] { Sum += Value; }); }

	void ThroughLocals(int Value)
	{
		FTask Bound;
		if (Value > 0)
			Bound.BindLambda([Value] { Sum += Value; });
		else
			Bound = [Value] { Sum -= Value; };
		System::CollectGarbage();
		Clock.Post(Bound);
		FTask Initialized = [Value] { Sum += Value; };
		Clock.Post(Initialized);
	}

	void LocalsThatAreUsedAgain(int Value)
	{
		FTask Repeated = [Value] { Sum += Value; };
		for (int Index = 0; Index < 2; ++Index)
			(Index == 0 ? Clock : Spare).Post(Repeated);
		FTask Copied = [Value] { Sum += Value; };
		Clock.Post(Copied);
		Spare.Pending.Add(Copied);
		FTask Captured = [Value] { Sum += Value; };
		Clock.Post(Captured);
		Spare.Post([Captured] { Captured.Execute(); });
	}

	void Burst()
	{
		for (int Shot = 0; Shot < 3; ++Shot)
			Clock.After([] { Sum += 1; });
	}

	void Nest(int Depth)
	{
		if (Depth > 0)
			Clock.Twice([Depth] { Sum += 1; Nest(Depth - 1); });
	}

	void SameTwice(int Value)
	{
		auto Add = [Value] { Sum += Value; };
		Clock.After(Add);
		Spare.After(Add);
	}
}

AWorker MakeWorker()
{
	auto Worker = SpawnActor(AWorker);
	Worker.Clock = NewObject(Worker, UClock);
	Worker.Spare = NewObject(Worker, UClock);
	return Worker;
}

void Test_Call(FUnitTest& T)
{
	auto Worker = MakeWorker();
	int Before = Live();
	for (int Round = 0; Round < 100; ++Round)
		Worker.Now(1);
	T.AssertEquals(200, Worker.Sum);
	T.AssertEquals(0, Live() - Before);
}

void Test_ACallKeepsItsClosureWhileOthersAreMade(FUnitTest& T)
{
	auto Worker = MakeWorker();
	Worker.Nest(6);
	T.AssertEquals(126, Worker.Sum);
}

void Test_OnceThroughALocal(FUnitTest& T)
{
	auto Worker = MakeWorker();
	int Before = Live();
	for (int Round = 0; Round < 20; ++Round)
		Worker.ThroughLocals(1);
	Worker.Clock.Run();
	T.AssertEquals(40, Worker.Sum);
	T.AssertEquals(0, Live() - Before);

	Worker.LocalsThatAreUsedAgain(10);
	Worker.Clock.Run();
	Worker.Spare.Run();
	T.AssertEquals(100, Worker.Sum);
}

void Test_Once(FUnitTest& T)
{
	auto Worker = MakeWorker();
	int Before = Live();
	for (int Round = 0; Round < 100; ++Round)
		Worker.Later(1);
	Worker.Clock.Run();
	T.AssertEquals(100, Worker.Sum);
	T.AssertEquals(0, Live() - Before);
}

void Test_OnceDoesNotHoldForWhatMayRepeat(FUnitTest& T)
{
	auto Worker = MakeWorker();
	Worker.Maybe(1, true);
	Worker.SameTwice(10);
	Worker.Clock.Run();
	Worker.Clock.Run();
	Worker.Spare.Run();
	T.AssertEquals(22, Worker.Sum);
}

void Test_EachPassOfALoopIsScheduled(FUnitTest& T)
{
	auto Worker = MakeWorker();
	Worker.Burst();
	Worker.Clock.Run();
	T.AssertEquals(3, Worker.Sum);
}

void Test_UntilReplacedKeepsOneForEachReceiver(FUnitTest& T)
{
	auto Worker = MakeWorker();
	int Before = Live();
	Worker.Follow(Worker.Spare, 1000);
	for (int Value = 1; Value <= 200; ++Value)
		Worker.Follow(Worker.Clock, Value);
	T.AssertTrue(Live() - Before < 12);
	Worker.Clock.Update.Execute();
	Worker.Spare.Update.Execute();
	T.AssertEquals(1200, Worker.Sum);
}

void Test_TheReceiverIsEvaluatedOnce(FUnitTest& T)
{
	auto Worker = MakeWorker();
	int Before = Live();
	for (int Value = 1; Value <= 200; ++Value)
		Worker.FollowCounted(Value);
	T.AssertEquals(200, Worker.Asked);
	T.AssertTrue(Live() - Before < 12);
}

void Test_AliveWhile(FUnitTest& T)
{
	auto Worker = MakeWorker();
	int Before = Live();
	Worker.Queue(Worker.Spare, 1000);
	for (int Round = 0; Round < 200; ++Round)
	{
		T.AssertEquals(1, Worker.Queue(Worker.Clock, 1));
		Worker.Clock.Run();
	}
	T.AssertTrue(Live() - Before < 12);
	Worker.Spare.Run();
	T.AssertEquals(1200, Worker.Sum);
}
