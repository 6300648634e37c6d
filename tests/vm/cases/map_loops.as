// The variable of a loop over a map, in a lambda.
event void FOnSold();

struct FBag { TArray<int> Items; }

class AStall : AActor
{
	TMap<FName, int> Prices;
	TMap<int, AActor> Keepers;
	FOnSold OnSold;
	FString Sold;

	int Total() const
	{
		int Sum = 0;
		for (auto Pair : Prices)
			[&] { Sum += Pair.Value; }();
		return Sum;
	}

	void Offer()
	{
		for (auto Pair : Prices)
		{
			OnSold.AddLambda([=] { Sold += f"{Pair.Key}={Pair.Value} "; });
			Pair.Value = 0;
		}
	}

	void OfferLast()
	{
		for (auto Pair : Prices)
			OnSold.AddLambda([Pair] latest { Sold += f"{Pair.GetKey()} "; });
	}

	void CountDown()
	{
		for (auto Pair : Prices)
		{
			[Pair] {
				OnSold.AddLambda([&] { Pair.Value -= 1; });
				OnSold.AddLambda([&] { Sold += f"{Pair.Value} "; });
				OnSold.AddLambda([=] { Sold += f"{Pair.Value} "; });
			}();
		}
	}

	void DismissLater()
	{
		for (auto Pair : Keepers)
			OnSold.AddLambda([=] { Pair.Value.DestroyActor(); });
	}
}

AStall MakeStall()
{
	auto Stall = SpawnActor(AStall);
	Stall.Prices.Add(n"Axe", 3);
	Stall.Prices.Add(n"Bow", 5);
	return Stall;
}

int Dearest(TMap<FName, int> Prices)
{
	int Most = 0;
	for (auto Pair : Prices)
	{
		auto Compare = [&] { if (Pair.Value > Most) Most = Pair.Value; };
		Compare();
	}
	return Most;
}

void Test_ALambdaThatIsOnlyCalledIsGivenTheIterator(FUnitTest& T)
{
	auto Stall = MakeStall();
	TArray<int> Coins;
	Coins.Add(5);
	int Matches = 0;
	for (auto Pair : Stall.Prices)
	{
		Matches += Coins.CountIf([&](int Coin) { return Coin == Pair.Value; });
		[&] { [&Pair] { Pair.Value = Pair.Value + 10; }(); }();
	}
	T.AssertEquals(1, Matches);
	T.AssertEquals(28, Stall.Total());
	T.AssertEquals(15, Dearest(Stall.Prices));
}

void Test_AnAlgorithmChangesAValue(FUnitTest& T)
{
	TMap<int, FBag> Bags;
	Bags.Add(1, FBag());
	for (auto Pair : Bags)
	{
		Pair.Value.Items.Add(1);
		Pair.Value.Items.Add(2);
		Pair.Value.Items.RemoveAll([&](int Item) { return Item == Pair.Key; });
	}
	T.AssertEquals(1, Bags[1].Items.Num());
}

void Test_ACopyHasTheKeyAndTheValue(FUnitTest& T)
{
	auto Stall = MakeStall();
	Stall.Offer();
	Stall.OfferLast();
	Stall.Prices.Remove(n"Axe");
	System::CollectGarbage();
	Stall.OnSold.Broadcast();
	T.AssertEquals("Axe=3 Bow=5 Bow ", Stall.Sold);
}

void Test_ACopyCanBeShared(FUnitTest& T)
{
	auto Stall = MakeStall();
	Stall.CountDown();
	System::CollectGarbage();
	Stall.OnSold.Broadcast();
	T.AssertEquals("2 3 4 5 ", Stall.Sold);
	T.AssertEquals(8, Stall.Total());
}

void Test_ACopyOfAHandleIsNotConst(FUnitTest& T)
{
	auto Stall = MakeStall();
	auto Keeper = SpawnActor(AActor);
	Stall.Keepers.Add(1, Keeper);
	Stall.DismissLater();
	Stall.OnSold.Broadcast();
	T.AssertFalse(IsValid(Keeper));
}

TMap<FName, int> PricesOf(AStall Stall) { return Stall.Prices; }

void Test_AnAutoMapThatAScriptMakesIsNotConst(FUnitTest& T)
{
	auto Prices = PricesOf(MakeStall());
	int Sum = 0;
	[&] {
		for (auto Pair : Prices) { [&] { Sum += Pair.Value; }(); }
	}();
	T.AssertEquals(8, Sum);
	auto Doubled = Prices.FilterByPredicate([](auto Pair) { return Pair.Value > 3; });
	Doubled.ForEach([](auto Pair) { Pair.Value = Pair.Value * 2; });
	T.AssertEquals(10, Doubled[n"Bow"]);
}

void Test_AnIteratorWithAStatedTypeIsCopiedToo(FUnitTest& T)
{
	auto Stall = MakeStall();
	for (TMapIterator<FName, int> Pair : Stall.Prices)
		Stall.OnSold.AddLambda([=] { Stall.Sold += f"{Pair.Value} "; });
	Stall.Prices[n"Axe"] = 100;
	Stall.OnSold.Broadcast();
	T.AssertEquals("3 5 ", Stall.Sold);
}

// The generated types must exist outside the branch that holds the first use.
void Test_ACaptureThatIsFirstUsedUnderAnIf(FUnitTest& T)
{
	auto Stall = MakeStall();
	int Count = 0;
	for (auto Pair : Stall.Prices)
	{
		Stall.OnSold.AddLambda([=] {
#if RELEASE
			Stall.Sold += f"{Pair.Key}{Count}";
#endif
			auto Add = [&]() once { Count += Pair.Value; };
			Add();
			Stall.Sold += f"{Count} ";
		});
	}
	Stall.OnSold.Broadcast();
	T.AssertEquals("3 5 ", Stall.Sold);
}
