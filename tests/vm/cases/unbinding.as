// What unbinds a named handler unbinds a closure too, and nothing is freed that an event still holds.
// also with: EDITOR=0
event void FOnRung();
event void FOnStruck();
event void FOnKnocked();

int Live()
{
	System::CollectGarbage();
	return Test::LiveObjects();
}

struct FClapper
{
	FOnStruck OnStruck;
}

class ABell : AActor
{
	FOnRung OnRung;
	FOnKnocked OnKnocked;
	FOnKnocked OnTapped;
	FClapper Clapper;
}

class AListener : AActor
{
	FOnRung OnOwn;
	ABell Nearest;
	int Heard = 0;
	int Asked = 0;

	ABell Find()
	{
		Asked += 1;
		return Nearest;
	}

	void Listen(ABell Bell, int Step) { Bell.OnRung.AddLambda([Step] { Heard += Step; }); }
	void ListenOwn(int Step) { OnOwn.AddLambda([Step] { Heard += Step; }); }
	void ListenTo(FOnKnocked& Event, int Step) { Event.AddLambda([Step] { Heard += Step; }); }

#if EDITOR
	void Preview(ABell Bell, int Step) { Bell.OnRung.AddLambda([Step] { Heard += Step; }); }
#endif

	void Ignore(ABell Bell) { Bell.OnRung.UnbindObject(this); }
	void IgnoreFound() { Find().OnRung.UnbindObject(this); }
	void IgnoreEvent(FOnKnocked& Event) { Event.UnbindObject(this); }

	void IgnoreAll(TArray<ABell> Bells)
	{
		for (ABell Bell : Bells)
			Bell.OnRung.UnbindObject(this);
		if (Bells.Num() == 0)
			OnOwn.UnbindObject(this);
		else
			Asked = -1;
	}

	void ListenOnce(ABell Bell, int Step)
	{
		ABell Shared = nullptr;
		Bell.OnRung.AddLambda([Step, &Shared] { Heard += Step; Shared.OnRung.UnbindObject(this); });
		Shared = Bell;
	}
}

class AEcho : AListener
{
	void Repeat(ABell Bell, int Step) { Bell.OnRung.AddLambda([Step] { Heard += Step; }); }
	void Stop(ABell Bell) { Bell.OnRung.UnbindObject(this); }
}

void Test_OnlyThisObjectAndThisEventAreUnbound(FUnitTest& T)
{
	auto Near = SpawnActor(ABell);
	auto Far = SpawnActor(ABell);
	auto Listener = SpawnActor(AListener);
	auto Other = SpawnActor(AListener);
	Listener.Listen(Near, 1);
	Listener.Listen(Near, 10);
	Listener.Listen(Far, 100);
	Listener.ListenOwn(1000);
	Other.Listen(Near, 5);
	Listener.Ignore(Near);
	System::CollectGarbage();
	Near.OnRung.Broadcast();
	Far.OnRung.Broadcast();
	Listener.OnOwn.Broadcast();
	T.AssertEquals(1100, Listener.Heard);
	T.AssertEquals(5, Other.Heard);
}

void Test_UnbindingFrees(FUnitTest& T)
{
	auto Bell = SpawnActor(ABell);
	auto Listener = SpawnActor(AListener);
	SpawnActor(AListener).Listen(Bell, 1);
	Listener.Nearest = Bell;
	int Before = Live();
	for (int Round = 0; Round < 300; ++Round)
	{
		Listener.Listen(Bell, 1);
		Listener.IgnoreFound();
	}
	T.AssertEquals(0, Live() - Before);
	T.AssertEquals(300, Listener.Asked);
}

void Test_EveryKindOfStatement(FUnitTest& T)
{
	auto Bell = SpawnActor(ABell);
	auto Listener = SpawnActor(AListener);
	TArray<ABell> Bells;
	Listener.ListenOwn(1);
	Listener.IgnoreAll(Bells);
	Bells.Add(Bell);
	Listener.Listen(Bell, 10);
	Listener.IgnoreAll(Bells);
	Listener.ListenTo(Bell.OnKnocked, 100);
	Listener.ListenTo(Bell.OnTapped, 1000);
	Listener.IgnoreEvent(Bell.OnKnocked);
	Listener.ListenOnce(Bell, 10000);
	System::CollectGarbage();
	Listener.OnOwn.Broadcast();
	Bell.OnRung.Broadcast();
	Bell.OnRung.Broadcast();
	Bell.OnKnocked.Broadcast();
	Bell.OnTapped.Broadcast();
	T.AssertEquals(11000, Listener.Heard);
}

void Test_BasesAndSubclasses(FUnitTest& T)
{
	auto Bell = SpawnActor(ABell);
	auto Echo = SpawnActor(AEcho);
	Echo.Repeat(Bell, 1);
	Echo.Ignore(Bell);
	Bell.OnRung.Broadcast();
	Echo.Listen(Bell, 10);
	Echo.Stop(Bell);
	Bell.OnRung.Broadcast();
	T.AssertEquals(0, Echo.Heard);
}

class ASubscriber : AActor
{
	UObject Handle;
	int Heard = 0;

	void Add(ABell Bell, int Step) { Handle = Bell.OnKnocked.AddLambda([Step] { Heard += Step; }); }
	void AddTo(FOnKnocked& Event, int Step) { Handle = Event.AddLambda([Step] { Heard += Step; }); }
	void RemoveFrom(FOnKnocked& Event) { Event.RemoveLambda(Handle); }
	void AddInside(ABell Bell, int Step) { Handle = Bell.Clapper.OnStruck.AddLambda([Step] { Heard += Step; }); }
	void RemoveInside(ABell Bell) { Bell.Clapper.OnStruck.RemoveLambda(Handle); }
}

void Test_RemovingFromAnotherEventChangesNothing(FUnitTest& T)
{
	auto Bell = SpawnActor(ABell);
	auto Subscriber = SpawnActor(ASubscriber);
	Subscriber.AddTo(Bell.OnTapped, 100);
	Subscriber.RemoveFrom(Bell.OnKnocked);
	Subscriber.Add(Bell, 1);
	Subscriber.RemoveFrom(Bell.OnTapped);
	FOnKnocked Copy = Bell.OnKnocked;
	Subscriber.RemoveFrom(Copy);
	Subscriber.AddInside(Bell, 10);
	Subscriber.RemoveInside(SpawnActor(ABell));
	System::CollectGarbage();
	Bell.OnKnocked.Broadcast();
	Bell.OnTapped.Broadcast();
	Bell.Clapper.OnStruck.Broadcast();
	T.AssertEquals(111, Subscriber.Heard);
}

void Test_RemovingThroughAParameterFrees(FUnitTest& T)
{
	auto Bell = SpawnActor(ABell);
	auto Subscriber = SpawnActor(ASubscriber);
	auto Lasting = SpawnActor(ASubscriber);
	Lasting.Add(Bell, 1);
	Lasting.AddInside(Bell, 10);
	int Before = Live();
	for (int Round = 0; Round < 100; ++Round)
	{
		Subscriber.Add(Bell, 1);
		Subscriber.RemoveFrom(Bell.OnKnocked);
		Subscriber.AddTo(Bell.OnTapped, 1);
		Subscriber.RemoveFrom(Bell.OnTapped);
		Subscriber.AddInside(Bell, 1);
		Subscriber.RemoveInside(Bell);
	}
	Subscriber.Handle = nullptr;
	T.AssertEquals(0, Live() - Before);
	Bell.OnKnocked.Broadcast();
	Bell.Clapper.OnStruck.Broadcast();
	T.AssertEquals(0, Subscriber.Heard);
	T.AssertEquals(11, Lasting.Heard);
}

namespace Rope
{
	UObject Add(ABell Bell, int Step) { return Bell.OnKnocked.AddLambda([Step] { Log(f"{Step}"); }); }
	UObject AddTo(FOnKnocked& Event, int Step) { return Event.AddLambda([Step] { Log(f"{Step}"); }); }
	void RemoveFrom(FOnKnocked& Event, UObject Handle) { Event.RemoveLambda(Handle); }
}

void Test_FreeFunctionsRemoveThroughAParameter(FUnitTest& T)
{
	auto Bell = SpawnActor(ABell);
	Rope::Add(Bell, 1);
	int Before = Live();
	for (int Round = 0; Round < 100; ++Round)
	{
		Rope::RemoveFrom(Bell.OnKnocked, Rope::Add(Bell, 1));
		Rope::RemoveFrom(Bell.OnTapped, Rope::AddTo(Bell.OnTapped, 1));
	}
	T.AssertEquals(0, Live() - Before);
	T.AssertTrue(Bell.OnKnocked.IsBound());
}

class UNote : UObject {}

class ACollector : AActor
{
	FOnRung OnOwn;
	UObject Handle;
	int Survived = 0;

	void Check(UNote Note)
	{
		System::CollectGarbage();
		Survived += IsValid(Note) ? 1 : 0;
	}

	void Arm()
	{
		OnOwn.AddLambda([Note = NewObject(this, UNote)] once { Check(Note); });
		Handle = OnOwn.AddLambda([Note = NewObject(this, UNote)] {
			OnOwn.RemoveLambda(Handle);
			Handle = nullptr;
			Check(Note);
		});
	}
}

void Test_AFreedClosureSurvivesACollectionWhileItRuns(FUnitTest& T)
{
	auto Collector = SpawnActor(ACollector);
	int Before = Live();
	Collector.Arm();
	Collector.OnOwn.Broadcast();
	T.AssertEquals(2, Collector.Survived);
	T.AssertEquals(0, Live() - Before);
}

event void FOnChimed();

class ATower : AActor
{
	FOnChimed OnChimed;

	FOnChimed& Chimes() { return OnChimed; }
	void Subscribe(UObject Object, FName Function) { OnChimed.AddUFunction(Object, Function); }
	void Unsubscribe(UObject Object) { OnChimed.UnbindObject(Object); }
}

class AVillager : AActor
{
	int Heard = 0;

	void Listen(ATower Tower, int Step)
	{
		Tower.OnChimed.AddLambda([Step] { Heard += Step; });
		Tower.Subscribe(this, [Step] { Heard += Step; });
	}

	void Leave(ATower Tower) { Tower.Chimes().UnbindObject(this); }
}

void Test_AnyWayToNameTheEventAndTheObject(FUnitTest& T)
{
	auto Tower = SpawnActor(ATower);
	auto Leaver = SpawnActor(AVillager);
	auto Dropped = SpawnActor(AVillager);
	auto Stayer = SpawnActor(AVillager);
	Leaver.Listen(Tower, 1);
	Dropped.Listen(Tower, 1);
	Stayer.Listen(Tower, 1);
	Leaver.Leave(Tower);
	Tower.Unsubscribe(Dropped);
	System::CollectGarbage();
	Tower.OnChimed.Broadcast();
	T.AssertEquals(0, Leaver.Heard + Dropped.Heard);
	T.AssertEquals(2, Stayer.Heard);
}

class ARestarter : AActor
{
	FOnRung OnOwn;
	int Survived = 0;

	void Arm(bool bIsFirst)
	{
		OnOwn.AddLambda([bIsFirst, Note = NewObject(this, UNote)] {
			for (int Round = 0; bIsFirst && Round < 20; ++Round)
			{
				OnOwn.Clear();
				Arm(false);
			}
			System::CollectGarbage();
			Survived += IsValid(Note) ? 1 : 0;
		});
	}
}

void Test_ASweepSparesAClosureThatIsRunning(FUnitTest& T)
{
	auto Restarter = SpawnActor(ARestarter);
	Restarter.Arm(true);
	Restarter.OnOwn.Broadcast();
	T.AssertEquals(1, Restarter.Survived);
}
