// When closures are made, how long they last, and when they go.
event void FOnFired();

class AHub : AActor
{
	FOnFired OnFired;
	int Total = 0;
}

class UNote
{
	int Value = 0;
}

class UListener
{
	void Listen(AHub Hub) { Hub.OnFired.AddLambda([Hub]() { Hub.Total += 1; }); }
}

class AOwner : AActor
{
	FOnFired OnFired;
	UObject Handle;
	UObject Held;
	int Total = 0;

	void StartTimer() { System::SetTimer([=]() { Total += 1; }, 2.0, false); }
	void StartTimers(int Step) { System::SetTimer([=]() { Total += Step; }, 2.0, false); }
	void Once() { OnFired.AddLambda([]() once { Total += 1; OnFired.Broadcast(); }); }
	void LoopOnce() { System::SetTimer([]() once { Total += 1; }, 1.0, true); }

	void ManyTimers(int Count)
	{
		for (int Index = 0; Index < Count; ++Index)
			System::SetTimer([Index]() once { Total += Index; }, 1.0, false);
	}

	void UnbindsItself(FString Word)
	{
		Handle = OnFired.AddLambda([Word]() {
			OnFired.RemoveLambda(Handle);
			Handle = nullptr;
			System::CollectGarbage();
			Total += Word.Len();
		});
	}

	void CollectsWhileRunning()
	{
		auto Note = NewObject(this, UNote);
		Note.Value = 7;
		OnFired.AddLambda([Note]() once {
			System::CollectGarbage();
			Total = IsValid(Note) ? Note.Value : -1;
		});
	}

	int OnlyCalls(int Step)
	{
		auto Add = [Step](int Value) { return Value + Step; };
		auto First = [Step]() once { Total += Step; return true; };
		First();
		First();
		return Add(1);
	}

	int CallsWithoutCaptures()
	{
		auto Add = [](int Value) { return Value + Total; };
		auto Again = [Add]() { return Add(1); };
		return Again();
	}

	void ListenWhile(AHub Hub, UObject Guard) { Hub.OnFired.AddWeakLambda(Guard, [Hub]() { Hub.Total += 1; }); }
}

int LiveAfterCollection()
{
	System::CollectGarbage();
	return Test::LiveObjects();
}

void Test_TimerWithNoCapturesRestarts(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	Owner.StartTimer();
	Test::Advance(1.5);
	Owner.StartTimer();
	Test::Advance(1.5);
	T.AssertEquals(0, Owner.Total);
	Test::Advance(1.0);
	T.AssertEquals(1, Owner.Total);
}

void Test_EachEvaluationMakesAClosure(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	Owner.StartTimers(1);
	Owner.StartTimers(10);
	System::CollectGarbage();
	Test::Advance(2.5);
	T.AssertEquals(11, Owner.Total);
}

void Test_OnceRunsOnceEvenIfItReenters(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	Owner.Once();
	Owner.LoopOnce();
	T.AssertEquals(Before + 2, LiveAfterCollection());
	Owner.OnFired.Broadcast();
	Owner.OnFired.Broadcast();
	Test::Advance(1.5);
	Test::Advance(1.5);
	T.AssertEquals(2, Owner.Total);
	T.AssertEquals(Before, LiveAfterCollection());
}

void Test_TenThousandOnceTimersLeaveNothing(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	Owner.ManyTimers(10000);
	T.AssertEquals(Before + 10000, LiveAfterCollection());
	Test::Advance(1.5);
	T.AssertEquals(49995000, Owner.Total);
	T.AssertEquals(Before, LiveAfterCollection());
}

void Test_BodyMayUnbindItself(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	Owner.UnbindsItself("four");
	Owner.OnFired.Broadcast();
	Owner.OnFired.Broadcast();
	T.AssertEquals(4, Owner.Total);
	T.AssertEquals(Before, LiveAfterCollection());
}

void Test_BodyMayCollectGarbage(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	Owner.CollectsWhileRunning();
	System::CollectGarbage();
	Owner.OnFired.Broadcast();
	T.AssertEquals(7, Owner.Total);
	T.AssertEquals(Before, LiveAfterCollection());
}

void Test_CallableLocalIsNotRetained(FUnitTest& T)
{
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	T.AssertEquals(6, Owner.OnlyCalls(5));
	T.AssertEquals(5, Owner.Total);
	T.AssertEquals(Before, LiveAfterCollection());
	T.AssertEquals(6, Owner.CallsWithoutCaptures());
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_ClosureDoesNotKeepItsOwnerAlive(FUnitTest& T)
{
	auto Hub = SpawnActor(AHub);
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	auto Listener = NewObject(Owner, UListener);
	Owner.Held = Listener;
	Listener.Listen(Hub);
	System::CollectGarbage();
	Hub.OnFired.Broadcast();
	Owner.Held = nullptr;
	T.AssertEquals(Before, LiveAfterCollection());
	Hub.OnFired.Broadcast();
	T.AssertEquals(1, Hub.Total);
}

void Test_NamedOwnerIsHeldWeakly(FUnitTest& T)
{
	auto Hub = SpawnActor(AHub);
	auto Owner = SpawnActor(AOwner);
	int Before = LiveAfterCollection();
	Owner.Held = NewObject(Owner, UNote);
	Owner.ListenWhile(Hub, Owner.Held);
	Owner.ListenWhile(Hub, nullptr);
	Hub.OnFired.Broadcast();
	Owner.Held = nullptr;
	System::CollectGarbage();
	Hub.OnFired.Broadcast();
	T.AssertEquals(1, Hub.Total);
	T.AssertEquals(Before, LiveAfterCollection());
}

void Test_NamedOwnerDoesNotOutlastThis(FUnitTest& T)
{
	auto Hub = SpawnActor(AHub);
	int Before = LiveAfterCollection();
	auto Owner = SpawnActor(AOwner);
	Owner.ListenWhile(Hub, Hub);
	Owner.DestroyActor();
	Hub.OnFired.Broadcast();
	T.AssertEquals(0, Hub.Total);
	T.AssertEquals(Before, LiveAfterCollection());
}

void Test_FreeClosuresLiveWithTheWorld(FUnitTest& T)
{
	int Before = LiveAfterCollection();
	auto Hub = SpawnActor(AHub);
	Hub.OnFired.AddLambda([]() { Log("fired"); });
	Hub.OnFired.AddLambda([Hub]() once { Hub.Total += 1; });
	UObject Handle = Hub.OnFired.AddLambda([Hub]() { Hub.Total += 10; });
	System::SetTimer([Hub]() { Hub.Total += 100; }, 1.0, false);
	T.AssertEquals(Before + 5, LiveAfterCollection());
	Hub.OnFired.Broadcast();
	Hub.OnFired.RemoveLambda(Handle);
	Hub.OnFired.Broadcast();
	Test::Advance(1.5);
	T.AssertEquals(111, Hub.Total);
	T.AssertEquals(Before + 3, LiveAfterCollection());
	Test::EndWorld();
	T.AssertEquals(Before, LiveAfterCollection());
}
