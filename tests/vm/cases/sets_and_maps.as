// The algorithms that every container has.
struct FStock { int Count = 0; }

class AStore : AActor
{
	TSet<AActor> Guests;
	TMap<FName, FStock> Shelves;
	TMap<AActor, AActor> Escorts;

	int Total() const
	{
		int Sum = 0;
		Shelves.ForEach([&](auto Pair) { Sum += Pair.Value.Count; });
		return Sum;
	}

	void Restock(int More) { Shelves.ForEach([More](auto Pair) { Pair.Value.Count += More; }); }
}

TMap<int, FString> MakeNames()
{
	TMap<int, FString> Names;
	Names.Add(1, "a");
	Names.Add(2, "bb");
	Names.Add(3, "ccc");
	return Names;
}

void Test_ArraysHaveTheNewOnes(FUnitTest& T)
{
	TArray<int> Values;
	T.AssertEquals(-1, Values.FindLastByPredicate([](int Value) { return true; }));
	T.AssertTrue(Values.NoneOf([](int Value) { return true; }));
	for (int Value = 1; Value <= 5; ++Value)
		Values.Add(Value);
	T.AssertTrue(Values.AnyOf([](int Value) { return Value == 5; }));
	T.AssertFalse(Values.NoneOf([](int Value) { return Value == 5; }));
	T.AssertEquals(3, Values.FindLastByPredicate([](int Value) { return Value % 2 == 0; }));

	Values.ForEach([](int& Value) { Value *= 2; });
	Values.ForEach([](auto& Value) { Value += 1; });
	FString Text;
	Values.ForEach([&](auto Value) { Text += f"{Value} "; });
	T.AssertEquals("3 5 7 9 11 ", Text);

	int Sum = 0;
	auto Add = [&](int Value) { Sum += Value; return Sum; };
	Values.FilterByPredicate([](int Value) { return Value > 8; }).ForEach(Add);
	Values.Transform([](int Value) { return 1; }).ForEach([&](auto& One) { Sum += One; });
	T.AssertEquals(25, Sum);
}

void Test_Sets(FUnitTest& T)
{
	TSet<FString> Words;
	Words.Add("a");
	Words.Add("bb");
	Words.Add("ccc");
	int Least = 2;
	auto IsLong = [Least](FString Word) { return Word.Len() >= Least; };
	T.AssertTrue(Words.ContainsByPredicate(IsLong) && Words.AnyOf(IsLong));
	T.AssertFalse(Words.AllOf(IsLong) || Words.NoneOf(IsLong));
	T.AssertEquals(2, Words.CountIf(IsLong));
	TSet<FString> Long = Words.FilterByPredicate(IsLong);
	T.AssertTrue(Long.Num() == 2 && Long.Contains("bb"));
	TArray<int> Lengths = Words.Transform([](auto Word) { return Word.Len(); });
	T.AssertTrue(Lengths.Num() == 3 && Lengths.Contains(3));
	// The lambda sees the whole set on each call.
	T.AssertEquals(2, Words.RemoveAll([&](auto Word) { return Words.Num() == 3 && IsLong(Word); }));
	Words.ForEach([&](const FString& Word) { T.AssertEquals("a", Word); });
}

void Test_Maps(FUnitTest& T)
{
	TMap<int, FString> Names = MakeNames();
	auto IsOdd = [](auto Pair) { return Pair.Key % 2 == 1; };
	T.AssertTrue(Names.ContainsByPredicate(IsOdd) && Names.AnyOf(IsOdd));
	T.AssertFalse(Names.AllOf(IsOdd) || Names.NoneOf(IsOdd));
	T.AssertEquals(2, MakeNames().CountIf([](const auto& Pair) { return Pair.Value.Len() > 1; }));
	auto Odd = Names.FilterByPredicate(IsOdd);
	T.AssertEquals("ccc", [Odd] { return Odd[3]; }());
	T.AssertEquals(2, Odd.Num());
	T.AssertTrue(Names.Transform([](auto Pair) { return Pair.Value; }).Contains("bb"));
	Names.ForEach([](auto& Pair) { Pair.Value = Pair.Value + f"{Pair.Key}"; });
	T.AssertEquals(2, Names.RemoveAll([&](auto Pair) { return Names.Num() == 3 && Pair.Key != 2; }));
	T.AssertEquals("bb2", Names[2]);

	int Sum = 0;
	MakeNames().ForEach([&](auto Pair) { [&] { Sum += Pair.Key; }(); });
	T.AssertEquals(6, Sum);
}

void Test_MembersAndHandles(FUnitTest& T)
{
	auto Store = SpawnActor(AStore);
	Store.Shelves.Add(n"Top", FStock());
	Store.Shelves.Add(n"Low", FStock());
	Store.Restock(4);
	T.AssertEquals(8, Store.Total());

	auto Guest = SpawnActor(AActor);
	auto Escort = SpawnActor(AActor);
	Store.Guests.Add(Guest);
	Store.Guests.Add(Store);
	Store.Escorts.Add(Guest, Escort);
	int Before = Test::LiveObjects();
	T.AssertEquals(1, Store.Escorts.FilterByPredicate([=](auto Pair) { return Pair.Value == Escort; }).Num());
	T.AssertEquals(Before, Test::LiveObjects());
	Store.Guests.FilterByPredicate([=](AActor Other) { return Other != Store; }).ForEach([](auto Other) { Other.DestroyActor(); });
	Store.Escorts.ForEach([](const auto& Pair) { Pair.Value.DestroyActor(); });
	T.AssertFalse(IsValid(Escort));
	T.AssertEquals(1, Store.Guests.RemoveAll([](auto Other) { return !IsValid(Other); }));
	T.AssertEquals(1, Store.Escorts.RemoveAll([](auto Pair) { return !IsValid(Pair.Key); }));
}

FString KeysOf(const TMap<int, FString>& Names)
{
	FString Keys;
	Names.ForEach([&](auto Pair) { Keys += f"{Pair.Key}{Pair.Value} "; });
	return Keys;
}

void Test_MapsAreSortedStably(FUnitTest& T)
{
	auto Names = MakeNames();
	Names.Add(4, "a");
	Names.KeySort([](int A, int B) { return A > B; });
	T.AssertEquals("4a 3ccc 2bb 1a ", KeysOf(Names));
	Names.ValueSort([](const FString& A, auto B) { return A == "a" && B != "a"; });
	T.AssertEquals("4a 1a 3ccc 2bb ", KeysOf(Names));
	Names.KeySort([&Names](int A, int B) { return Names[A] == "bb" && Names[B] != "bb"; });
	T.AssertEquals("2bb 4a 1a 3ccc ", KeysOf(Names));
}

void Test_MapsOfStructsAndHandlesAreSorted(FUnitTest& T)
{
	auto Store = SpawnActor(AStore);
	Store.Shelves.ValueSort([](FStock A, FStock B) { return A.Count < B.Count; });
	FStock Full;
	Full.Count = 9;
	Store.Shelves.Add(n"Full", Full);
	Store.Shelves.Add(n"Bare", FStock());
	Store.Shelves.ValueSort([](FStock A, FStock B) { return A.Count < B.Count; });
	T.AssertEquals(n"Bare", Store.Shelves.Transform([](auto Pair) { return Pair.Key; })[0]);

	AActor Guest = SpawnActor(AActor);
	Store.Escorts.Add(Store, Guest);
	Store.Escorts.Add(Guest, Store);
	Store.Escorts.KeySort([Guest](AActor A, AActor B) { return A == Guest; });
	T.AssertTrue(Store.Escorts.Transform([](auto Pair) { return Pair.Key; })[0] == Guest);
	Store.Escorts.ValueSort([Guest](AActor A, AActor B) { return A == Guest; });
	T.AssertTrue(Store.Escorts.Transform([](auto Pair) { return Pair.Value; })[0] == Guest);
}
