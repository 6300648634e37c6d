// error: read-only
struct FBuff { int Left = 5; }

void Step(const TArray<FBuff>& Buffs)
{
	for (auto& Buff : Buffs)
		Buff.Left -= 1;
}

void Test_It(FUnitTest& T) {}
