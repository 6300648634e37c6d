// An algorithm throws if its lambda adds or removes elements, and then has changed nothing itself.
delegate void FJob();

class AMeddler : AActor
{
	TArray<int> Array;
	TSet<int> Set;
	TMap<int, int> Map;
	int Choice = 0;
	bool bAdds = false;
	bool bAnswer = false;
	bool bHasMeddled = false;
	bool bHasFinished = false;

	bool Meddle()
	{
		if (bHasMeddled)
			return bAnswer;
		bHasMeddled = true;
		if (bAdds)
		{
			Array.Add(9);
			Set.Add(9);
			Map.Add(9, 9);
		}
		else
		{
			Array.Remove(1);
			Set.Remove(1);
			Map.Remove(1);
		}
		return bAnswer;
	}

	UFUNCTION()
	void Run()
	{
		if (Choice == 0) Array.ContainsByPredicate([](int Item) { return Meddle(); });
		if (Choice == 1) Array.NoneOf([](int Item) { return Meddle(); });
		if (Choice == 2) Array.AllOf([](int Item) { return Meddle(); });
		if (Choice == 3) Array.CountIf([](int Item) { return Meddle(); });
		if (Choice == 4) Array.FilterByPredicate([](int Item) { return Meddle(); });
		if (Choice == 5) Array.RemoveAll([](int Item) { return Meddle(); });
		if (Choice == 6) Array.Transform([](int Item) { return Meddle(); });
		if (Choice == 7) Array.ForEach([](int Item) { return Meddle(); });
		if (Choice == 8) Array.IndexOfByPredicate([](int Item) { return Meddle(); });
		if (Choice == 9) Array.FindLastByPredicate([](int Item) { return Meddle(); });
		if (Choice == 10) Array.FindByPredicate([](int Item) { return Meddle(); });
		if (Choice == 11) Array.RemoveAllSwap([](int Item) { return Meddle(); });
		if (Choice == 12) Set.ContainsByPredicate([](int Item) { return Meddle(); });
		if (Choice == 13) Set.NoneOf([](int Item) { return Meddle(); });
		if (Choice == 14) Set.AllOf([](int Item) { return Meddle(); });
		if (Choice == 15) Set.CountIf([](int Item) { return Meddle(); });
		if (Choice == 16) Set.FilterByPredicate([](int Item) { return Meddle(); });
		if (Choice == 17) Set.RemoveAll([](int Item) { return Meddle(); });
		if (Choice == 18) Set.Transform([](int Item) { return Meddle(); });
		if (Choice == 19) Set.ForEach([](int Item) { return Meddle(); });
		if (Choice == 20) Map.ContainsByPredicate([](auto Pair) { return Meddle(); });
		if (Choice == 21) Map.NoneOf([](auto Pair) { return Meddle(); });
		if (Choice == 22) Map.AllOf([](auto Pair) { return Meddle(); });
		if (Choice == 23) Map.CountIf([](auto Pair) { return Meddle(); });
		if (Choice == 24) Map.FilterByPredicate([](auto Pair) { return Meddle(); });
		if (Choice == 25) Map.RemoveAll([](auto Pair) { return Meddle(); });
		if (Choice == 26) Map.Transform([](auto Pair) { return Meddle(); });
		if (Choice == 27) Map.ForEach([](auto Pair) { return Meddle(); });
		if (Choice == 28) Array.MinElementBy([](int Item) { return Meddle() ? 1 : 0; });
		if (Choice == 29) Array.SortBy([](int Item) { return Meddle() ? 1 : 0; });
		if (Choice == 30) Array.Sort([](int A, int B) { return Meddle(); });
		if (Choice == 31) Map.KeySort([](int A, int B) { return Meddle(); });
		if (Choice == 32) Map.ValueSort([](int A, int B) { return Meddle(); });
		bHasFinished = true;
	}
}

void Test_EachAlgorithmThrows(FUnitTest& T)
{
	for (int Case = 0; Case < 33 * 4; ++Case)
	{
		auto Meddler = SpawnActor(AMeddler);
		for (int Item = 1; Item <= 4; ++Item)
		{
			Meddler.Array.Add(Item);
			Meddler.Set.Add(Item);
			Meddler.Map.Add(Item, Item);
		}
		Meddler.Choice = Case >> 2;
		Meddler.bAdds = (Case & 1) != 0;
		Meddler.bAnswer = (Case & 2) != 0;

		Test::ExpectThrows(1);
		FJob Job(Meddler, n"Run");
		Job.Execute();
		T.AssertFalse(Meddler.bHasFinished, f"case {Case}");
		for (int Item = 2; Item <= 4; ++Item)
			T.AssertTrue(Meddler.Array.Contains(Item) && Meddler.Set.Contains(Item) && Meddler.Map.Contains(Item));
	}
}
