class AHero : AActor
{
	int Gold = 0;

	void Claim(AChest Chest, int Bonus) { Chest.Add([Bonus](int Amount) { Gold += Amount + Bonus; }); }
}

void Test_AClosureLivesUntilTheChestIsOpened(FUnitTest& T)
{
	auto Chest = SpawnActor(AChest);
	auto Hero = SpawnActor(AHero);
	int Before = Test::LiveObjects();
	Hero.Claim(Chest, 1);
	Hero.Claim(Chest, 2);
	System::CollectGarbage();
	Chest.Open();
	System::CollectGarbage();
	T.AssertEquals(23, Hero.Gold);
	T.AssertEquals(Before, Test::LiveObjects());
}
