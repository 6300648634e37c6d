// A parameter may have any type that holds every value that its delegate passes.
event void FOnSlid(float32 Value);
event void FOnBorn(AActor& Child);
event void FOnTyped(uint8 Letter, int Count);
event void FOnDialled(ADial Dial);
event void FOnSeen(const AActor Actor, float32 Distance);
event void FOnCounted(int& Count, FString& Label);
event void FOnNarrow(int8 A, int16 B, uint8 C, uint16 D, uint E, uint8 F);
delegate float FScale(float32 Value);
delegate void FNudge(float32 Value) owning;
delegate void FTakesWide(float Value);

class ADial : AActor
{
	FOnSlid OnSlid;
	FOnSlid OnSlidBack;
	FOnBorn OnBorn;
	FOnTyped OnTyped;
	FOnDialled OnDialled;
	FOnSeen OnSeen;
	FOnCounted OnCounted;
	FOnNarrow OnNarrow;
	FScale Scale;
	FNudge Nudge;
	float Sum = 0;
	UObject Seen;

	void Handlers()
	{
		OnSlid.AddLambda([](float Value) { Sum += Value; });
		OnBorn.AddLambda([](AActor Child) { Seen = Child; });
		OnTyped.AddLambda([](int Letter, float Count) { Sum += Letter * Count; });
		OnSeen.AddLambda([](const AActor Actor, float Distance) { Sum = Distance; });
		OnDialled.AddLambda([](const ADial Dial) { Sum = 7.0; });
		OnCounted.AddLambda([](int Count, const FString& Label) { Sum += Count * Label.Len(); });
		OnNarrow.AddLambda([](int16 A, float32 B, uint C, int D, int64 E, float F) { Sum = float(A + D + E) + B + C + F; });
	}

	void Closures(float Factor)
	{
		OnSlid.AddLambda([Factor](const float& Value) { Sum += Value * Factor; });
		OnDialled.AddLambda([Factor](UObject Object) once { Seen = Object; Sum += Factor; });
		OnDialled.AddLambda([Factor](const AActor Actor) latest { Sum += Actor == this ? Factor : 0.0; });
		Scale = [Factor](float Value) { return Value * Factor; };
		Nudge = [Factor](float Value) { Sum += Value * Factor; };
	}

	void OneLocalEverywhere(float Factor)
	{
		auto Add = [Factor](float Value) { Sum += Value * Factor; };
		OnSlid.AddLambda(Add);
		UObject Handle = OnSlidBack.AddLambda(Add);
		// A direct call is not narrowed to the delegate's type.
		Add(16777217.0);
	}

	int Pick(FNudge Narrow, int Tag) { return 1; }
	int Pick(FTakesWide Wide, float Tag) { return 2; }
	int Overloads() { return Pick([](float Value) {}, 1); }
}

void Test_HandlersConvert(FUnitTest& T)
{
	auto Dial = SpawnActor(ADial);
	Dial.Handlers();
	Dial.OnSlid.Broadcast(0.5f);
	Dial.OnTyped.Broadcast(200, 2);
	int Count = 3;
	FString Label = "ab";
	Dial.OnCounted.Broadcast(Count, Label);
	T.AssertEquals(406.5, Dial.Sum);
	AActor Child = Dial;
	Dial.OnBorn.Broadcast(Child);
	T.AssertTrue(Dial.Seen == Dial);
	Dial.OnNarrow.Broadcast(-1, -2, 255, 65535, 4000000000, 254);
	T.AssertEquals(4000066041.0, Dial.Sum);
	Dial.OnSeen.Broadcast(Dial, 2.0f);
	T.AssertEquals(2.0, Dial.Sum);
	Dial.OnDialled.Broadcast(Dial);
	T.AssertEquals(7.0, Dial.Sum);
}

void Test_ClosuresConvert(FUnitTest& T)
{
	auto Dial = SpawnActor(ADial);
	Dial.Closures(4.0);
	System::CollectGarbage();
	Dial.OnSlid.Broadcast(0.5f);
	Dial.OnDialled.Broadcast(Dial);
	Dial.Nudge(0.25f);
	T.AssertEquals(11.0, Dial.Sum);
	T.AssertEquals(6.0, Dial.Scale.Execute(1.5f));
	T.AssertTrue(Dial.Seen == Dial);
}

void Test_ACallableLocalKeepsItsOwnTypes(FUnitTest& T)
{
	auto Dial = SpawnActor(ADial);
	Dial.OneLocalEverywhere(1.0);
	Dial.OnSlid.Broadcast(1.0f);
	Dial.OnSlidBack.Broadcast(2.0f);
	T.AssertEquals(16777220.0, Dial.Sum);
}

void Test_AnExactOverloadWins(FUnitTest& T) { T.AssertEquals(2, SpawnActor(ADial).Overloads()); }
