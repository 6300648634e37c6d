class AGate : ADoor
{
	void Watch(int Step) override
	{
		Super::Watch(Step);
		OnOpened.AddLambda([Label](FString By) { Trace += f"{Label}{By}"; });
	}
}

namespace Limits
{
	int Doubled() { return [MaxDoors]() { return MaxDoors * 2; }(); }
}

void Test_TypesFromAnotherFile(FUnitTest& T)
{
	auto Door = MakeDoor();
	for (auto Hinge : Door.Hinges)
	{
		auto Turns = Hinge.Turns * Limits::MaxDoors;
		T.AssertEquals(11, Door.Quote([=](int Count) { return Count + Turns + Hinge.Turns; }));
	}
	T.AssertEquals(8, Limits::Doubled());
	Listen(Door);
	Door.OnOpened.AddLambda([=](FString By) { Door.Trace += "b"; });
	System::CollectGarbage();
	Door.OnOpened.Broadcast("me");
	T.AssertEquals("ab", Door.Trace);
}

void Test_ParentInAnotherFile(FUnitTest& T)
{
	auto Gate = SpawnActor(AGate);
	Gate.Watch(1);
	System::CollectGarbage();
	Gate.OnOpened.Broadcast("me");
	T.AssertEquals("1oakme", Gate.Trace);
}
