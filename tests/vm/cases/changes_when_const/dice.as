// An engine's struct may change in a const method, so lambdas that share one must not each get a copy.
delegate int FRoll();

struct FPlayer
{
	FRandomStream Dice = FRandomStream(7);

	int Roll() const { return Dice.RandRange(1, 1000000); }
}

int RollValue(FRandomStream Dice) { return Dice.RandRange(1, 1000000); }
int RollConst(const FRandomStream& Dice) { return Dice.RandRange(1, 1000000); }

// The two must continue one sequence.
void AssertShared(FUnitTest& T, FRoll Left, FRoll Right)
{
	FRandomStream Reference(7);
	T.AssertEquals(Reference.RandRange(1, 1000000), Left.Execute());
	T.AssertEquals(Reference.RandRange(1, 1000000), Right.Execute());
}

void Test_ConstMethod(FUnitTest& T)
{
	FRandomStream Dice(7);
	AssertShared(T, [&Dice] { return Dice.RandRange(1, 1000000); }, [&Dice] { return Dice.RandRange(1, 1000000); });
}

void Test_ConstLocal(FUnitTest& T)
{
	const FRandomStream Dice(7);
	AssertShared(T, [&Dice] { return Dice.RandRange(1, 1000000); }, [&Dice] { return Dice.RandRange(1, 1000000); });
}

void Test_PassedByValue(FUnitTest& T)
{
	FRandomStream Dice(7);
	AssertShared(T, [&] { return RollValue(Dice); }, [&] { return RollValue(Dice); });
}

void Test_PassedAsConst(FUnitTest& T)
{
	FRandomStream Dice(7);
	AssertShared(T, [&] { return RollConst(Dice); }, [&] { return RollConst(Dice); });
}

void Test_MemberOfScriptStruct(FUnitTest& T)
{
	FPlayer Player;
	AssertShared(T, [&] { return Player.Roll(); }, [&] { return Player.Roll(); });
}

TArray<FPlayer> OnePlayer()
{
	TArray<FPlayer> Players;
	Players.Add(FPlayer());
	return Players;
}

void Test_Element(FUnitTest& T)
{
	TArray<FPlayer> Players = OnePlayer();
	AssertShared(T, [&] { return Players[0].Roll(); }, [&] { return Players[0].Dice.RandRange(1, 1000000); });
}

void ShareParameter(FUnitTest& T, FRandomStream Dice)
{
	AssertShared(T, [&] { return Dice.RandRange(1, 1000000); }, [&] { return Dice.RandRange(1, 1000000); });
}

void Test_Parameter(FUnitTest& T)
{
	ShareParameter(T, FRandomStream(7));
}

int RollOnTheSpot(const FRandomStream& Dice) { return [&]() -> int { return Dice.RandRange(1, 1000000); }(); }

void Test_OnlyCalled(FUnitTest& T)
{
	FRandomStream Dice(7);
	FRandomStream Reference(7);
	T.AssertEquals(Reference.RandRange(1, 1000000), RollOnTheSpot(Dice));
	T.AssertEquals(Reference.RandRange(1, 1000000), RollOnTheSpot(Dice));
}
