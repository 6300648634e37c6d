// error: read-only
struct FBuff { int Left = 5; }

void Step(const TMap<int, FBuff>& Buffs)
{
	for (auto Pair : Buffs)
		Pair.Value.Left -= 1;
}

void Test_It(FUnitTest& T) {}
