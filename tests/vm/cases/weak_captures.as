// A capture of the event's own object, or of the named owner, does not keep that object alive.
event void FOnClick();

class URow : UObject
{
	FOnClick OnClicked;
	int Id = 0;
}

class APanel : AActor
{
	URow Shown;
	FOnClick OnPing;
	int Picked = 0;

	int Price() const { return 1; }

	int Replace()
	{
		Shown = NewObject(this, URow);
		return 0;
	}

	void Refresh()
	{
		Shown = NewObject(this, URow);
		Shown.OnClicked.AddLambda([Row = Shown, Cost = Price()] { Picked = Row.Id + Cost; });
	}

	void Watch(URow Row) { OnPing.AddWeakLambda(Row, [Cost = Price(), Row] { Picked += Row.Id + Cost; }); }
	void Swap() { Shown.OnClicked.AddLambda([Old = Shown, Zero = Replace()] { Picked = Old.Id + Zero; }); }

	void PickNowAndLater(URow Row)
	{
		auto Pick = [Row] { Picked += Row.Id; };
		Row.OnClicked.AddLambda(Pick);
		Pick();
	}
}

void Test_RowsAreFreedThoughAnInitializerCalls(FUnitTest& T)
{
	auto Panel = SpawnActor(APanel);
	for (int Round = 0; Round < 500; ++Round)
	{
		Panel.Refresh();
		if (Round % 10 == 0)
			System::CollectGarbage();
	}
	System::CollectGarbage();
	T.AssertTrue(Test::LiveObjects() < 60);
	Panel.Shown.OnClicked.Broadcast();
	T.AssertEquals(1, Panel.Picked);
}

void Test_ADroppedOwnerStopsIt(FUnitTest& T)
{
	auto Panel = SpawnActor(APanel);
	Panel.Watch(NewObject(Panel, URow));
	System::CollectGarbage();
	Panel.OnPing.Broadcast();
	T.AssertEquals(0, Panel.Picked);
}

void Test_ACaptureThatTurnsOutToBeAnotherObjectIsKept(FUnitTest& T)
{
	auto Panel = SpawnActor(APanel);
	Panel.Shown = NewObject(Panel, URow);
	Panel.Shown.Id = 7;
	Panel.Swap();
	System::CollectGarbage();
	Panel.Shown.OnClicked.Broadcast();
	T.AssertEquals(7, Panel.Picked);
}

void Test_ACallableLocalMayCaptureItsEventsObject(FUnitTest& T)
{
	auto Panel = SpawnActor(APanel);
	Panel.Shown = NewObject(Panel, URow);
	Panel.Shown.Id = 7;
	Panel.PickNowAndLater(Panel.Shown);
	System::CollectGarbage();
	Panel.Shown.OnClicked.Broadcast();
	T.AssertEquals(14, Panel.Picked);
}
