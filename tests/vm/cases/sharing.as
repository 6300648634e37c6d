// Boxes, and what a lambda with no object is passed.
// also with: EDITOR=0
event void FOnStep();
delegate int FRead();

enum EMood { Calm, Angry }

struct FCounter
{
	int Count = 0;

	FCounter(int Start) { Count = Start; }
	void Bump() { Count += 1; }

	int BumpTwice()
	{
		int Calls = 0;
		auto Step = [&] { Bump(); Calls += 1; };
		Step();
		Step();
		return Calls;
	}

	FString Describe(int Extra) const
	{
		auto Sum = [Extra] { return Count + Extra; };
		Log(f"{Sum()}");
		return f"{Sum()}";
	}
}

class UThing : UObject
{
	int Hits = 0;

	int Hit() { Hits += 1; return Hits; }
}

class AStage : AActor
{
	FOnStep OnStep;
	TArray<FRead> Readers;
	TArray<int> Marks;
	UObject Seen;
	int Made = 0;
	int Runs = 0;

	AStage()
	{
		int Sum = 0;
		auto Add = [&Sum, Step = 2](int Times) { Sum += Step * Times; };
		Add(3);
		Made = Sum;
	}

	void EachPassHasItsOwn()
	{
		for (int Pass = 0; Pass < 2; ++Pass)
		{
			int Before = 1, Count = Pass * 10, After = 2;
			Readers.Add(FRead([&Count] { Count += 1; return Count; }));
			Count += Before + After;
		}
	}

	void Reseat(UObject Target, UObject Other)
	{
		OnStep.AddLambda([&] { Seen = Target; });
		Target = Other;
	}

	void Unsubscribe()
	{
		UObject Handle = OnStep.AddLambda([&] {
			Runs += 1;
			OnStep.RemoveLambda(Handle);
		});
	}

	void Tick3()
	{
		auto Timer = System::SetTimer([&] {
			Runs += 1;
			if (Runs == 3)
				System::ClearAndInvalidateTimerHandle(Timer);
		}, 1.0, true);
	}

	void Reschedule()
	{
		int Left = 2;
		auto Again = [&]() {
			Runs += 1;
			Left -= 1;
			if (Left > 0)
				System::SetTimer(Again, 1.0, false);
		};
		System::SetTimer(Again, 1.0, false);
	}

	void ShareACopy(int Start)
	{
		auto Hand = [Start]() {
			Readers.Add(FRead([&Start] { return Start; }));
			Start += 1;
		};
		Hand();
		Hand();
	}

	int Mark() { Marks.Add(1); return 0; }
	int CopyComesFirst() { return [Marks, Later = Mark()] { return Marks.Num() + Later; }(); }

	void InLog(UThing Thing)
	{
		int Base = 5;
		auto Poke = [Thing, &Base](int Extra = 1) { Runs += 1; return Thing.Hit() + Base + Extra; };
		Log(f"{Poke()} {Poke(Extra = 2)}");
		Log(f"{[&] { return Base + Thing.Hit(); }()}");
		auto Next = [Base]() { Base += 1; return Base; };
		Log(f"{Next()}");
		Made = Next();
	}

	int Conditional()
	{
		int Sum = 0;
#if EDITOR
		int Bonus = 1;
		int Factor = 10;
#endif
		auto Add = [&, Factor](int Value) {
			Sum += Value;
#if EDITOR
			Bonus += 1;
			Sum += Bonus * Factor;
#endif
		};
		auto Twice = [&] { Add(1); Add(1); };
		Twice();
#if EDITOR
		Sum -= 50;
#endif
		return Sum;
	}
}

void Test_ConstructorsAndStructs(FUnitTest& T)
{
	T.AssertEquals(6, SpawnActor(AStage).Made);
	int Before = Test::LiveObjects();
	FCounter Counter(1);
	T.AssertEquals(2, Counter.BumpTwice());
	T.AssertEquals("7", Counter.Describe(4));
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_CopiesLastAndAreShared(FUnitTest& T)
{
	int Before = Test::LiveObjects();
	int Count = 10;
	auto Next = [Count]() { Count += 1; return Count; };
	auto Skip = [Next, Count]() { Next(); return Next() + Count; };
	Count = 0;
	T.AssertEquals(11, Next());
	T.AssertEquals(23, Skip());
	T.AssertEquals(14, Next());
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_EveryKindOfVariable(FUnitTest& T)
{
	int Unset;
	bool bUnset;
	EMood Mood;
	FString Text;
	const int Fixed = 2;
	TArray<FCounter> Counters;
	Counters.Add(FCounter(1));
	UObject Object;
	[&] { Unset = Fixed; bUnset = true; Mood = EMood::Angry; Text += "a"; Object = GetTransientPackage(); }();
	T.AssertTrue(Unset == 2 && bUnset && Mood == EMood::Angry && Text == "a" && Object != nullptr);
	for (FCounter& Counter : Counters)
		[&] { Counter.Bump(); }();
	for (FCounter Counter : Counters)
		[&] { Unset += Counter.Count; }();
	for (int Index = 0; Index < 5; ++Index)
		[&] { Unset += 10; Index += 2; }();
	T.AssertEquals(24, Unset);
}

void Test_RecursionThroughAnInnerLambda(FUnitTest& T)
{
	int Leaves = 0;
	auto Walk = [&, Depth = 3](int Level) -> void {
		auto Down = [&] { Walk(Level + 1); };
		if (Level == Depth)
		{
			Leaves += 1;
			return;
		}
		Down();
		Down();
	};
	Walk(0);
	T.AssertEquals(8, Leaves);
}

void Test_EachPassHasItsOwn(FUnitTest& T)
{
	auto Stage = SpawnActor(AStage);
	Stage.EachPassHasItsOwn();
	System::CollectGarbage();
	T.AssertEquals(4, Stage.Readers[0].Execute());
	T.AssertEquals(14, Stage.Readers[1].Execute());
	T.AssertEquals(5, Stage.Readers[0].Execute());
}

void Test_AParameterIsShared(FUnitTest& T)
{
	auto Stage = SpawnActor(AStage);
	Stage.Reseat(nullptr, Stage);
	Stage.OnStep.Broadcast();
	T.AssertTrue(Stage.Seen == Stage);
}

void Test_InItsOwnInitializer(FUnitTest& T)
{
	auto Stage = SpawnActor(AStage);
	Stage.Unsubscribe();
	Stage.OnStep.Broadcast();
	Stage.OnStep.Broadcast();
	T.AssertEquals(1, Stage.Runs);
	Stage.Tick3();
	Test::Advance(10.0);
	T.AssertEquals(3, Stage.Runs);
	Stage.Reschedule();
	System::CollectGarbage();
	Test::Advance(10.0);
	T.AssertEquals(5, Stage.Runs);
}

void Test_ACopyIsShared(FUnitTest& T)
{
	auto Stage = SpawnActor(AStage);
	Stage.ShareACopy(1);
	T.AssertEquals(3, Stage.Readers[0].Execute());
	T.AssertEquals(3, Stage.Readers[1].Execute());
}

void Test_BoxesOfEveryShape(FUnitTest& T)
{
	FCounter Counter(5);
	TArray<int> Values;
	auto First = 1, Second = 2;
	FRead Read = [&] {
		Counter.Bump();
		Values.Add(First);
		First += Second;
		return Counter.Count;
	};
	auto Copy = [=] { return First; };
	T.AssertEquals(6, Read.Execute());
	T.AssertEquals(7, Read.Execute());
	int Sum = 0;
	for (int Value : Values)
		Sum += Value;
	T.AssertEquals("4 First = 5 1", f"{Sum} {First=} {Copy()}");
}

void Test_WhatNeverChangesNeedsNoBox(FUnitTest& T)
{
	int Before = Test::LiveObjects();
	int Fixed = 4;
	FRead Read = [&] { return Fixed; };
	T.AssertEquals(Before + 1, Test::LiveObjects());
	T.AssertEquals(4, Read.Execute());
}

void Test_InTheHeadOfALoop(FUnitTest& T)
{
	int Sum = 0;
	for (auto Next = [Count = 0]() { Count += 1; return Count; }; Next() < 4;)
		Sum += 1;
	T.AssertEquals(3, Sum);
}

void Test_OrderOfCopies(FUnitTest& T)
{
	T.AssertEquals(0, SpawnActor(AStage).CopyComesFirst());
}

void Test_InLog(FUnitTest& T)
{
	auto Stage = SpawnActor(AStage);
	UThing Thing = NewObject(Stage, UThing);
	Stage.InLog(Thing);
	T.AssertEquals(3, Thing.Hits);
	T.AssertEquals(2, Stage.Runs);
	T.AssertEquals(7, Stage.Made);
}

void Test_Conditions(FUnitTest& T)
{
	T.AssertEquals(2, SpawnActor(AStage).Conditional());
}
