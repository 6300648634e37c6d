// A team's own lifetime system, which the `[closure]` settings hand closures to.
event void FOnFired();
delegate void FStep();

class UObjectPart
{
	bool bIsPart = true;
}

class AWithParts : AActor
{
	TArray<UObjectPart> Parts;

	UObjectPart AddPart(UClass Kind)
	{
		UObjectPart Part = Cast<UObjectPart>(NewObject(this, Kind));
		Parts.Add(Part);
		return Part;
	}

	void RemovePart(UObjectPart Part) { Parts.Remove(Part); }
}

class AMachine : AWithParts
{
	FOnFired OnFired;
	int Total = 0;

	void Bind(AWithParts Guard, int Step)
	{
		OnFired.AddLambda([Step]() { Total += Step; });
		OnFired.AddLambda([]() once { Total += 10; });
		OnFired.AddWeakLambda(Guard, []() { Total += 100; });
		UObject Handle = OnFired.AddWeakLambda(Guard, []() { Total += 1000; });
		OnFired.RemoveLambda(Handle);
	}

	void Descend(int Depth) { AfterThoseBelow(Depth, [Depth]() { Total += Depth; }); }

	void AfterThoseBelow(int Depth, FStep Step)
	{
		if (Depth > 1)
			Descend(Depth - 1);
		else
			Total = Parts.Num() * 1000;
		Step.Execute();
	}

	void Delay(int Step) { System::SetTimer([Step]() { Total += Step; }, 0.5, false); }
}

void Remind(AMachine Machine) { System::SetTimer(Machine, [Machine]() { Machine.Total += 1; }, 0.5, false); }

void Test_PartsThatCannotRunAgainAreRemoved(FUnitTest& T)
{
	auto Machine = SpawnActor(AMachine);
	for (int I = 0; I < 100; ++I)
	{
		Machine.Delay(1);
		Remind(Machine);
		System::CollectGarbage();
		Test::Advance(1.0);
	}
	T.AssertEquals(200, Machine.Total);
	T.AssertTrue(Machine.Parts.Num() <= 10);
}

void Test_APartStaysWhileItsCallRuns(FUnitTest& T)
{
	auto Machine = SpawnActor(AMachine);
	Machine.Descend(10);
	T.AssertEquals(10055, Machine.Total);
}

void Test_ClosuresAreParts(FUnitTest& T)
{
	auto Machine = SpawnActor(AMachine);
	auto Guard = SpawnActor(AWithParts);
	Machine.Bind(Guard, 1);
	T.AssertEquals(2, Machine.Parts.Num());
	T.AssertEquals(1, Guard.Parts.Num());
	System::CollectGarbage();
	Machine.OnFired.Broadcast();
	T.AssertEquals(111, Machine.Total);
	T.AssertEquals(1, Machine.Parts.Num());

	Guard.DestroyActor();
	Machine.OnFired.Broadcast();
	T.AssertEquals(112, Machine.Total);
}

void Test_FreeFunctionsUseTheNamedOwnerOrTheWorld(FUnitTest& T)
{
	auto Machine = SpawnActor(AMachine);
	Machine.OnFired.AddWeakLambda(Machine, [Machine]() { Machine.Total += 1; });
	Machine.OnFired.AddLambda([Machine]() once { Machine.Total += 10; });
	T.AssertEquals(1, Machine.Parts.Num());
	System::CollectGarbage();
	Machine.OnFired.Broadcast();
	T.AssertEquals(11, Machine.Total);
}
