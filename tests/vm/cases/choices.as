// A write through `?:` reaches the chosen variable. The mixes that would give a copy are refused.
delegate void FJob();

struct FMeter
{
	int Level = 0;

	void Bump() { Level += 1; }
}

class AMatch : AActor
{
	int Spare = 0;

	int ScoreBesideAMember(bool bRed)
	{
		int Red = 0;
		FJob Score = [&Red, bRed] { (bRed ? Red : Spare) += 1; };
		Score.Execute();
		return Red;
	}
}

void Test_BothBranchesInBoxes(FUnitTest& T)
{
	int Red = 0;
	int Blue = 0;
	FMeter Left;
	FMeter Right;
	FJob Score = [&] { (Red > Blue ? Blue : Red) += 1; (Red > Blue ? Left : Right).Bump(); };
	Score.Execute();
	(Red > Blue ? Blue : Red) += 5;
	T.AssertEquals(1, Red);
	T.AssertEquals(5, Blue);
	T.AssertEquals(1, Left.Level);
}

void Test_BothBranchesPassed(FUnitTest& T)
{
	TArray<int> Odd;
	TArray<int> Even;
	auto Sort = [&](int Number) { (Number % 2 == 0 ? Even : Odd).Add(Number); };
	Sort(1);
	Sort(2);
	Sort(3);
	T.AssertEquals(2, Odd.Num());
	T.AssertEquals(1, Even.Num());
}

void Test_ABoxBesideAMember(FUnitTest& T) { T.AssertEquals(1, SpawnActor(AMatch).ScoreBesideAMember(true)); }
