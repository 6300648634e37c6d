// Delegates, events and timers.
namespace Bells
{
	struct FPeal { int Strokes = 0; }
	event void FOnRung(float32 Pitch, const FString& Tune, FPeal& Peal);
}
event void FOnTick();
delegate int FScore(int Points, int& Calls);
delegate const AActor FPick(const AActor& From);

class ARinger : AActor
{
	FOnTick OnTick;
	FString Trace;

	UFUNCTION()
	private void Ring(float32 Pitch, FString Tune, Bells::FPeal& Peal) { Peal.Strokes += 1; Trace += Tune; }

	UFUNCTION()
	int Score(int Points, int& Calls) const { Calls += 1; return Points * 2; }

	UFUNCTION()
	const AActor Pick(const AActor& From) { return From; }

	UFUNCTION()
	void Tick() { Trace += "t"; }

	UFUNCTION()
	void Swap() { OnTick.Unbind(this, n"Swap"); OnTick.AddUFunction(this, n"Tick"); Trace += "s"; }

	UFUNCTION()
	void Mourn(AActor Actor) { Trace += f"{Actor}"; }

	void ListenTo(FOnTick& Event) const { Event.AddUFunction(this, n"Tick"); }
	bool PicksItself() { return FPick(this, n"Pick").Execute(this) == this; }
}

class ALoudRinger : ARinger
{
	void Tick() override { Trace += "T"; }
}

void Test_Events(FUnitTest& T)
{
	auto Ringer = SpawnActor(ARinger);
	Bells::FOnRung OnRung;
	Bells::FPeal Peal;
	OnRung.AddUFunction(Ringer, n"Ring");
	OnRung.AddUFunction(Ringer, n"ring");
	auto Copy = OnRung;
	OnRung.Broadcast(1.0, "a", Peal);
	OnRung.UnbindObject(Ringer);
	T.AssertFalse(OnRung.IsBound());
	Copy.Broadcast(1.0, "b", Peal);
	Ringer.DestroyActor();
	Copy.Broadcast(1.0, "c", Peal);
	T.AssertEquals("ab", Ringer.Trace);
	T.AssertEquals(2, Peal.Strokes);
}

void Test_ChangeDuringBroadcast(FUnitTest& T)
{
	auto Ringer = SpawnActor(ALoudRinger);
	Ringer.OnTick.AddUFunction(Ringer, n"Swap");
	Ringer.OnTick.Broadcast();
	Ringer.ListenTo(Ringer.OnTick);
	Ringer.OnTick.Broadcast();
	T.AssertEquals("sT", Ringer.Trace);
}

void Test_Results(FUnitTest& T)
{
	auto Ringer = SpawnActor(ARinger);
	int Calls = 0;
	FScore Score;
	T.AssertEquals(0, Score.ExecuteIfBound(4, Calls));
	Score = FScore(Ringer, n"Score");
	T.AssertEquals(8, Score.Execute(4, Calls));
	T.AssertEquals(1, Calls);
	T.AssertTrue(Score.GetUObject() == Ringer && Score.GetFunctionName() == n"Score");
	Score.Clear();
	T.AssertFalse(Score.IsBound());
	T.AssertTrue(Ringer.PicksItself());
}

void Test_OnDestroyed(FUnitTest& T)
{
	auto Ringer = SpawnActor(ARinger);
	auto Other = SpawnActor(AActor);
	Other.OnDestroyed.AddUFunction(Ringer, n"Mourn");
	Other.DestroyActor();
	Other.DestroyActor();
	T.AssertEquals("Actor_0", Ringer.Trace);
}

void Test_Timers(FUnitTest& T)
{
	auto Ringer = SpawnActor(ARinger);
	System::SetTimer(Ringer, n"Tick", 1.0);
	Test::Advance(0.75);
	System::SetTimer(Ringer, n"Tick", 1.0);
	Test::Advance(0.75);
	T.AssertEquals("", Ringer.Trace, "a second SetTimer restarts the first");
	Test::Advance(5);
	T.AssertEquals("t", Ringer.Trace);

	FTimerHandle Handle = System::SetTimerDelegate(FTimerDynamicDelegate(Ringer, n"Tick"), 0.1, bLooping = true);
	Test::Advance(0.3);
	System::ClearAndInvalidateTimerHandle(Handle);
	System::SetTimer(Ringer, n"Swap", 0.5);
	System::ClearTimer(Ringer, n"Swap");
	Test::Advance(1);
	T.AssertEquals("tttt", Ringer.Trace);
}
