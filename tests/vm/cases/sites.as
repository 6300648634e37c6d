// One test for each row of the table of places where a lambda may stand.
event void FOnFired();
delegate int FScore(int Points);
delegate bool FFilter(const FString& Text);
delegate void FFill(int& Number, FString& Text);
delegate FString FDescribe();

class AQueue : AActor
{
	FOnFired OnFired;
	FScore Stored;
	int Tag = 0;

	void Schedule(int Before, UObject Object, FName Function, int After)
	{
		Tag = Before * 10 + After;
		OnFired.AddUFunction(Object, Function);
	}

	void Both(UObject First, FName FirstFunction, UObject Second, FName SecondFunction)
	{
		OnFired.AddUFunction(First, FirstFunction);
		OnFired.AddUFunction(Second, SecondFunction);
	}

	int Apply(UObject Context, FScore Score, int Points = 2) { return Context == nullptr ? -1 : Score.Execute(Points); }

	// A method of the user's own, which is left alone.
	void BindLambda(FScore Score) { Stored = Score; }
	void RemoveLambda(UObject Anything) { Tag = -1; }
}

class ASites : AActor
{
	FOnFired OnFired;
	FScore Score;
	FFill Fill;
	TArray<FScore> Scores;
	TArray<UObject> Handles;
	UObject Handle;
	int Total = 0;
	int Evaluations = 0;

	ASites Self() { Evaluations += 1; return this; }

	void Add(int Step)
	{
		OnFired.AddLambda([Step]() { Total += Step; });
		OnFired.AddFakeLambda([Step]() { Total += Step * 10; });
	}

	void Bind(int Factor) { Score.BindLambda([Factor](int Points) { return Points * Factor; }); }
	void BindFake(int Factor) { Score.BindFakeLambda([Factor](int Points) { return Points + Factor; }); }

	void Weak(AActor Other, int Step)
	{
		OnFired.AddWeakLambda(Other, [Step]() { Total += Step; });
		OnFired.AddUFunction(Other, []() { Total += 10; });
		OnFired.AddUFunction(this, [Step]() { Total += Step * 100; });
		Score.BindWeakLambda(Other, [Step](int Points) { return Points + Step; });
	}

	void BindWithOwner(UObject Other) { Score.BindUFunction(Other, [](int Points) { return -Points; }); }

	void Pairs(AQueue Queue, int Step)
	{
		Queue.Schedule(1, [Step]() { Total += Step; }, 2);
		Queue.Schedule(3, this, []() { Total += 10; }, 4);
		Queue.Both([]() { Total += 100; }, this, [Step]() { Total += Step * 1000; });
	}

	void EngineCalls(int Step)
	{
		System::SetTimer([Step]() { Total += Step; }, 1.0, false);
		System::SetTimer(this, []() { Total += 10; }, 1.0, false);
		System::SetTimerDelegate(FTimerDynamicDelegate([Step]() { Total += Step * 100; }), 1.0, false);
		FTimerDynamicDelegate Later = [Step]() { Total += Step * 1000; };
		System::SetTimerDelegate(Later, 1.0, false);
	}

	void WatchDestruction(AActor Other, int Step)
	{
		Other.OnDestroyed.AddLambda([Step](AActor Destroyed) { Total += Step; });
	}

	FScore MakeScore(int Offset) { return [Offset](int Points) { return Points + Offset; }; }

	int Delegates(AQueue Queue, bool bDouble)
	{
		int Offset = 1;
		FScore Initialized = [Offset](int Points) { return Points + Offset; };
		FScore Constructed([Offset](int Points) { return Points + Offset * 2; });
		auto Explicit = FScore(this, [](int Points) { return Points + 3; });
		Score = bDouble ? [](int Points) { return Points * 2; } : ([Offset](int Points) { return Offset; });
		Scores.Add([Offset](int Points) { return Points + Offset * 4; });
		Queue.BindLambda([Offset](int Points) { return Points + Offset * 5; });
		int Passed = Queue.Apply(this, [Offset](int Points) { return Points * 100 + Offset; });
		int Named = Queue.Apply(this, Points = 0, Score = [](int Points) { return Points + 1000; });
		System::CollectGarbage();
		return Initialized.Execute(0) + Constructed.Execute(0) + Explicit.Execute(0) + Scores[0].Execute(0)
			+ Queue.Stored.Execute(0) + Score.Execute(5) + Passed + Named;
	}

	int Callables(int Base)
	{
		auto Sum = [Base](int A, int B = 100) { Base += 1; return Base + A + B; };
		const auto Triple = [](int A) { return A * 3; };
		auto First = Sum(1, 2);
		auto Nested = [=]() { return Triple(Sum(B = 0, A = First)); };
		return Nested() + Sum(0) + [Base]() { return Base * 1000; }() + [](int A) { return A; }(20000);
	}

	void PassesCallables(AActor Other, int Step)
	{
		auto Count = [Step]() { Step += 1; Total += Step; };
		Count();
		OnFired.AddLambda(Count);
		OnFired.AddWeakLambda(Other, Count);
		auto Plain = []() { Total += 100; };
		OnFired.AddLambda(Plain);
		OnFired.AddLambda(Plain);
		Handle = OnFired.AddLambda(Plain);
		auto Halve = [](int Points) { return Points >> 1; };
		Score = Halve;
	}

	UObject Subscribe(int Step)
	{
		return Self().OnFired.AddLambda([Step]() { Total += Step; });
	}

	void TakeHandles(bool bWanted)
	{
		UObject Local = OnFired.AddLambda([]() { Total += 10; });
		auto Deduced = OnFired.AddLambda([]() { Total += 100; });
		Handles.Add(Local);
		Handles.Add(Deduced);
		if (bWanted)
			Self().Handle = OnFired.AddLambda([]() {
				Total += 1000;
			});
		else
			Total = -1;
	}

	void Remove(UObject Which) { Self().OnFired.RemoveLambda(Which); }
	void RemoveOwn(AQueue Queue) { Queue.RemoveLambda(Handle); }

	void BindFill(int Amount)
	{
		Fill.BindLambda([Amount](int& Number, FString& Text) { Number += Amount; Text += "!"; });
	}
}

int Fire(ASites Sites)
{
	System::CollectGarbage();
	Sites.Total = 0;
	Sites.OnFired.Broadcast();
	return Sites.Total;
}

void Test_AddLambda(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	Sites.Add(2);
	T.AssertEquals(22, Fire(Sites));
}

void Test_BindLambda(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	Sites.Bind(3);
	T.AssertEquals(12, Sites.Score.Execute(4));
	Sites.BindFake(3);
	T.AssertEquals(7, Sites.Score.Execute(4));
}

void Test_NamedOwners(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	auto Other = SpawnActor(AQueue);
	Sites.Weak(Other, 1);
	T.AssertEquals(111, Fire(Sites));
	T.AssertEquals(6, Sites.Score.Execute(5));
	Sites.BindWithOwner(Other);
	T.AssertEquals(-5, Sites.Score.Execute(5));

	Other.DestroyActor();
	T.AssertEquals(0, Sites.Score.Execute(5));
	T.AssertEquals(100, Fire(Sites));
}

void Test_ObjectAndNamePairs(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	auto Queue = SpawnActor(AQueue);
	Sites.Pairs(Queue, 2);
	System::CollectGarbage();
	Queue.OnFired.Broadcast();
	T.AssertEquals(2112, Sites.Total);
	T.AssertEquals(34, Queue.Tag);
}

void Test_CallsThatScriptDoesNotDeclare(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	auto Other = SpawnActor(AQueue);
	Sites.EngineCalls(2);
	Sites.WatchDestruction(Other, 30000);
	System::CollectGarbage();
	Test::Advance(1.5);
	Other.DestroyActor();
	T.AssertEquals(32212, Sites.Total);
}

void Test_DelegateTypedPlaces(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	auto Queue = SpawnActor(AQueue);
	T.AssertEquals(1 + 2 + 3 + 4 + 5 + 10 + 201 + 1000, Sites.Delegates(Queue, true));
	T.AssertEquals(1 + 2 + 3 + 4 + 5 + 1 + 201 + 1000, Sites.Delegates(Queue, false));
	T.AssertEquals(9, Sites.MakeScore(4).Execute(5));
}

void Test_CallableLocals(FUnitTest& T)
{
	// First is 11 + 1 + 2, Nested is 3 * (12 + 14), and the last Sum is 13 + 100.
	T.AssertEquals(78 + 113 + 10000 + 20000, SpawnActor(ASites).Callables(10));
}

void Test_CallableLocalsCanBePassed(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	auto Other = SpawnActor(AQueue);
	Sites.PassesCallables(Other, 0);
	T.AssertEquals(2 + 3 + 200, Fire(Sites));
	Other.DestroyActor();
	Sites.Remove(Sites.Handle);
	T.AssertEquals(4 + 100, Fire(Sites));
	T.AssertEquals(4, Sites.Score.Execute(8));
}

void Test_Handles(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	System::CollectGarbage();
	int Before = Test::LiveObjects();
	Sites.Handles.Add(Sites.Subscribe(1));
	Sites.TakeHandles(true);
	T.AssertEquals(1111, Fire(Sites));
	Sites.Remove(Sites.Handles[1]);
	Sites.Remove(Sites.Handles[1]);
	Sites.Remove(nullptr);
	T.AssertEquals(1101, Fire(Sites));
	T.AssertEquals(5, Sites.Evaluations);

	Sites.Remove(Sites.Handles[0]);
	Sites.Remove(Sites.Handles[2]);
	Sites.Remove(Sites.Handle);
	Sites.Handles.Empty();
	Sites.Handle = nullptr;
	T.AssertEquals(0, Fire(Sites));
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_OwnMethodsAreLeftAlone(FUnitTest& T)
{
	auto Queue = SpawnActor(AQueue);
	SpawnActor(ASites).RemoveOwn(Queue);
	T.AssertEquals(-1, Queue.Tag);
}

void Test_ReferenceParameters(FUnitTest& T)
{
	auto Sites = SpawnActor(ASites);
	Sites.BindFill(5);
	int Number = 1;
	FString Text = "hey";
	Sites.Fill.Execute(Number, Text);
	T.AssertEquals("6 hey!", f"{Number} {Text}");
}

void Test_ResultsOfAnyKind(FUnitTest& T)
{
	FString Word = "fish";
	FFilter Filter = [Word](FString Text) { return Text == Word; };
	FDescribe Describe = [Word]() { return Word + "es"; };
	auto Spawn = []() { return SpawnActor(AQueue); };
	auto Chosen = [Word]() -> FFilter { return [Word](const FString& Text) { return Text != Word; }; };
	T.AssertTrue(Filter.Execute("fish"));
	T.AssertEquals("fishes", Describe.Execute());
	T.AssertEquals(0, Spawn().Tag);
	T.AssertTrue(Chosen().Execute("fowl"));
}

class ALogger : AActor
{
	int Calls = 0;

	// The fork makes everything in the arguments of `Log` const.
	void Run(int Factor)
	{
		auto Scale = [Factor](int Value) { Calls += 1; return Value * Factor; };
		auto Plain = [](int Value = 4) { Calls += 10; return Value; };
		Log(f"{Scale(3)} {Plain()}");
		Scale(0);
		Plain(0);
	}
}

void Test_CallablesInsideLog(FUnitTest& T)
{
	auto Logger = SpawnActor(ALogger);
	Logger.Run(2);
	T.AssertEquals(22, Logger.Calls);
	int Offset = 1;
	auto Add = [Offset](int Value) { Offset += 1; return Value + Offset; };
	Log("" + Add(1));
	T.AssertEquals(3, Add(0));
}
