// Hazelight's own engine makes a handle parameter read-only, and allows a `UFUNCTION` under few flags.
// also with: TEST=0 RELEASE=1 EDITOR=0
// also with: TEST=1 RELEASE=0 WITH_SERVER_CODE=0
event void FOnRung();
delegate int FCount();

class AScout : AActor
{
	TArray<AActor> Seen;
	FOnRung OnRung;
	FCount Count;
	int Rung = 0;

	void Forget(AActor Other)
	{
		Seen.RemoveAll([&](AActor It) { return It.GetDistanceTo(Other) > 10; });
	}

	int CountNeighbours()
	{
		return Seen.CountIf([&](auto One) {
			return Seen.ContainsByPredicate([&](auto Other) { return Other != One && Other.GetDistanceTo(One) < 10; });
		});
	}

	AActor OrFirstSeen(AActor Wanted)
	{
		auto FillIn = [&] {
			if (Wanted == nullptr)
				Wanted = Seen[0];
		};
		FillIn();
		return Wanted;
	}

	void Watch(int Step)
	{
#if TEST
		OnRung.AddLambda([] { Rung += 1; });
		Count = [] { return 1; };
#else
		OnRung.AddLambda([] { Rung += 1; });
		Count = [Step] latest { return Step - 9; };
#endif
#if RELEASE
		OnRung.AddLambda([Step] latest { Rung += Step; });
#else
		OnRung.AddLambda([Step] { Rung += Step; });
#endif
		WatchOnServer();
	}

#if WITH_SERVER_CODE
	void WatchOnServer() { OnRung.AddLambda([] { Rung += 100; }); }
#else
	void WatchOnServer() { OnRung.AddLambda([Step = 100] once latest { Rung += Step; }); }
#endif
}

AScout ScoutWithThreeSeen()
{
	auto Scout = SpawnActor(AScout);
	Scout.Seen.Add(SpawnActor(AActor, FVector(1, 0, 0)));
	Scout.Seen.Add(SpawnActor(AActor, FVector(2, 0, 0)));
	Scout.Seen.Add(SpawnActor(AActor, FVector(50, 0, 0)));
	return Scout;
}

void Test_HandleParametersAreShared(FUnitTest& T)
{
	auto Scout = ScoutWithThreeSeen();
	T.AssertEquals(2, Scout.CountNeighbours());
	T.AssertTrue(Scout.OrFirstSeen(nullptr) == Scout.Seen[0]);
	Scout.Forget(Scout);
	T.AssertEquals(2, Scout.Seen.Num());
}

void Test_HandlersUnderFlags(FUnitTest& T)
{
	auto Scout = SpawnActor(AScout);
	Scout.Watch(10);
	Scout.OnRung.Broadcast();
	T.AssertEquals(111, Scout.Rung);
	T.AssertEquals(1, Scout.Count.Execute());
}
