// `Algo::Name(Items, lambda)` is `Items.Name(lambda)`.
delegate int FRead();

TArray<int> Numbers()
{
	TArray<int> Result;
	for (int Number = 3; Number > 0; --Number)
		Result.Add(Number);
	return Result;
}

namespace Algo
{
	int NoneOf(const TArray<int>& Items, FRead Read) { return Items.Num() + Read.Execute(); }
}

class ABoard : AActor
{
	TArray<int> Scores;
	int Least = 2;

	int Passed() const { return Algo::CountIf(Scores, [](int Score) { return Score >= Least; }); }

	void Rank()
	{
		Algo::SortBy(
			Scores,
			[](int Score) {
				int Key = Score * 2;
				return Key;
			});
	}
}

void Test_Reading(FUnitTest& T)
{
	int Limit = 2;
	auto IsLow = [Limit](int Value) { return Value < Limit; };
	T.AssertTrue(Algo::AnyOf(Numbers(), IsLow) && !Algo::AllOf(Numbers(), IsLow));
	T.AssertEquals(1, Algo::MinElementBy(Numbers(), [](auto Value) { return Value; }).GetValue());
	auto Count = Algo::CountIf(Numbers().FilterByPredicate([](int Value) { return Value > 1; }), [=](int Value) { return Value > Limit; });
	T.AssertEquals(1, [Count] { return Count; }());
}

void Test_Members(FUnitTest& T)
{
	auto Board = SpawnActor(ABoard);
	Board.Scores = Numbers();
	Board.Rank();
	T.AssertEquals(1, Board.Scores[0]);
	T.AssertEquals(2, Board.Passed());
}

void Test_ChangingASharedArray(FUnitTest& T)
{
	TArray<int> Items = Numbers();
	FRead First = [&Items] { return Items[0]; };
	Algo::Sort(Items, [](int A, int B) { return A < B; });
	T.AssertEquals(1, First.Execute());
	auto Double = [&] { Algo::ForEach(Items, [](int& Item) { Item *= 2; }); };
	Double();
	T.AssertEquals(2, First.Execute());
}

void Test_Sets(FUnitTest& T)
{
	TSet<int> Seen;
	Seen.Add(4);
	T.AssertTrue(Algo::AllOf(Seen, [](int Value) { return Value == 4; }));
}

void Test_AFunctionOfScriptWins(FUnitTest& T)
{
	T.AssertEquals(10, Algo::NoneOf(Numbers(), [] { return 7; }));
}
