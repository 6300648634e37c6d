// An algorithm's lambda sees the same captures on every call, and no element is lost or doubled if it throws.
delegate void FJob();

struct FBuff
{
	int Kind = 0;

	void RemoveMyKind(TArray<FBuff>& All) const { All.RemoveAll([](auto Other) { return Other.Kind == Kind; }); }
}

class AHero : AActor
{
	TArray<FBuff> Buffs;
	TArray<int> Items;

	void Fill(int Digits)
	{
		if (Digits >= 10)
			Fill(int(Digits * 0.1));
		FBuff Buff;
		Buff.Kind = Digits % 10;
		Buffs.Add(Buff);
		Items.Add(Digits % 10);
	}

	int Kinds() const
	{
		int Digits = 0;
		for (FBuff Buff : Buffs)
			Digits = Digits * 10 + Buff.Kind;
		return Digits;
	}

	int Numbers() const
	{
		int Digits = 0;
		for (int Item : Items)
			Digits = Digits * 10 + Item;
		return Digits;
	}

	void Dispel(FBuff Buff) { Buffs.RemoveAll([&](auto Other) { return Other.Kind == Buff.Kind; }); }
	void DispelQuickly(const FBuff& Buff) { Buffs.RemoveAllSwap([&](auto Other) { return Other.Kind == Buff.Kind; }); }

	void DispelThroughHelpers(FBuff Buff)
	{
		auto Matches = [&](FBuff Other) { return Other.Kind == Buff.Kind; };
		Buffs.RemoveAll([&](auto Other) { return Matches(Other); });
	}

	void DropLike(int& Unwanted) { Items.RemoveAll([&](int Item) { return Item == Unwanted; }); }

	void SortFrom(int& Pivot)
	{
		Items.Sort([&](int A, int B) { return (A - Pivot + 10) % 10 < (B - Pivot + 10) % 10; });
	}

	bool IsLeader(int Item) const { return Item == Items[0]; }
	int GetLeader() const property { return Items[0]; }

	void DropLeadersByIndex() { Items.RemoveAll([](int Item) { return Item == Items[0]; }); }
	void DropLeadersByCall() { Items.RemoveAllSwap([](int Item) { return IsLeader(Item); }); }
	void DropLeadersByGetter() { Items.RemoveAll([](int Item) { return Item == Leader; }); }
	void SortFromLeader() { Items.Sort([](int A, int B) { return (A - Leader + 10) % 10 < (B - Leader + 10) % 10; }); }

	bool Judge(int Item) const
	{
		if (Item == 4)
			Throw("bad item");
		return Item == 1;
	}

	UFUNCTION() void Prune() { Items.RemoveAll([](int Item) { return Judge(Item); }); }
	UFUNCTION() void PruneByDividing() { Items.RemoveAll([](int Item) { return 6 % (4 - Item) == 0 && Item == 1; }); }
	UFUNCTION() void PruneQuickly() { Items.RemoveAllSwap([](int Item) { return Judge(Item); }); }
	UFUNCTION() void Order() { Items.Sort([](int A, int B) { return Judge(A) || A > B; }); }
}

AHero HeroWith(int Digits)
{
	auto Hero = SpawnActor(AHero);
	Hero.Fill(Digits);
	return Hero;
}

void Test_AParameterThatIsAnElement(FUnitTest& T)
{
	auto Hero = HeroWith(71127);
	Hero.Dispel(Hero.Buffs[0]);
	T.AssertEquals(112, Hero.Kinds());

	Hero = HeroWith(77121);
	Hero.DispelQuickly(Hero.Buffs[0]);
	T.AssertEquals(121, Hero.Kinds());

	Hero = HeroWith(71127);
	Hero.DispelThroughHelpers(Hero.Buffs[0]);
	T.AssertEquals(112, Hero.Kinds());
}

void Test_ThisIsAnElement(FUnitTest& T)
{
	auto Hero = HeroWith(71127);
	Hero.Buffs[0].RemoveMyKind(Hero.Buffs);
	T.AssertEquals(112, Hero.Kinds());
}

void Test_AReferenceToANumber(FUnitTest& T)
{
	auto Hero = HeroWith(71127);
	Hero.DropLike(Hero.Items[0]);
	T.AssertEquals(112, Hero.Numbers());

	Hero = HeroWith(8531946);
	Hero.SortFrom(Hero.Items[1]);
	T.AssertEquals(5689134, Hero.Numbers());
}

void Test_TheLambdaReadsACapturedArray(FUnitTest& T)
{
	auto Hero = HeroWith(7117);
	TArray<FBuff> Buffs = Hero.Buffs;
	Buffs.RemoveAll([&Buffs](auto Other) { return Other.Kind == Buffs[0].Kind; });
	Hero.Buffs = Buffs;
	T.AssertEquals(11, Hero.Kinds());

	Hero.Items.RemoveAll([Hero](int Item) { return Item == Hero.Leader; });
	T.AssertEquals(11, Hero.Numbers());
}

void Test_TheLambdaReadsAMemberArray(FUnitTest& T)
{
	auto Hero = HeroWith(7117);
	Hero.DropLeadersByIndex();
	T.AssertEquals(11, Hero.Numbers());

	Hero = HeroWith(7171);
	Hero.DropLeadersByCall();
	T.AssertEquals(11, Hero.Numbers());

	Hero = HeroWith(7117);
	Hero.DropLeadersByGetter();
	T.AssertEquals(11, Hero.Numbers());

	Hero = HeroWith(5831946);
	Hero.SortFromLeader();
	T.AssertEquals(5689134, Hero.Numbers());

	Hero = HeroWith(5231948);
	Hero.SortFromLeader();
	T.AssertEquals(5891234, Hero.Numbers());
}

void ThrowsAndKeepsEveryElement(FUnitTest& T, FName Function)
{
	auto Hero = HeroWith(123454);
	Test::ExpectThrows(1);
	FJob Job(Hero, Function);
	Job.Execute();
	Hero.Items.Sort([](int A, int B) { return A < B; });
	T.AssertEquals(123445, Hero.Numbers());
}

void Test_RemoveAllThrows(FUnitTest& T) { ThrowsAndKeepsEveryElement(T, n"Prune"); }
void Test_RemoveAllDividesByZero(FUnitTest& T) { ThrowsAndKeepsEveryElement(T, n"PruneByDividing"); }
void Test_RemoveAllSwapThrows(FUnitTest& T) { ThrowsAndKeepsEveryElement(T, n"PruneQuickly"); }
void Test_SortThrows(FUnitTest& T) { ThrowsAndKeepsEveryElement(T, n"Order"); }
