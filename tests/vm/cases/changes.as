// Each test changes a variable in one indirect way, and `[&]` must not turn into a copy or a const.
delegate int FRead();
delegate void FStep();

struct FBuff
{
	int Left = 5;

	void Wear() { Left -= 1; }
}

struct FClip
{
	int Rounds = 0;

	FClip(int& Spare) { Spare = 0; }
	void opAddAssign(int& Spare) { Spare = 0; }
	int opAdd(int& Spare) const { Spare = 0; return 1; }
	int opMul_r(int& Spare) const { Spare = 0; return 1; }
	int opIndex(int& Spare) const { Spare = 0; return 1; }
	int opCall(int& Spare) const { Spare = 0; return 1; }
}

struct FMeter
{
	int Count = 0;

	int GetNext() property { Count += 1; return Count; }
	int opNeg() { Count += 1; return Count; }
	int opAdd(int Other) { Count += 1; return Count; }
	int opMul_r(int Other) { Count += 1; return Count; }
	int opIndex(int Index) { Count += 1; return Count; }
	int opCall(int More) { Count += More; return Count; }
	bool opEquals(const FMeter& Other) { Count += 1; return true; }
	int opCmp(const FMeter& Other) { Count += 1; return 0; }
}

struct FTicket
{
	int Count = 0;

	int opImplConv() { Count += 1; return Count; }
}

TMap<int, FBuff> StartingBuffs()
{
	TMap<int, FBuff> Buffs;
	Buffs.Add(1, FBuff());
	return Buffs;
}

void Test_WriteThroughMapLoop(FUnitTest& T)
{
	TMap<int, FBuff> Buffs = StartingBuffs();
	FStep Step = [&Buffs] {
		for (auto Pair : Buffs)
			Pair.Value.Left -= 1;
	};
	Step.Execute();
	FRead Read = [&Buffs] { return Buffs[1].Left; };
	T.AssertEquals(4, Read.Execute());
}

void Test_MapLoopIsNotConst(FUnitTest& T)
{
	auto Buffs = StartingBuffs();
	auto Step = [&] {
		for (auto Pair : Buffs)
			Pair.Value.Wear();
	};
	Step();
	T.AssertEquals(4, Buffs[1].Left);
}

void Test_OperatorsChangeTheirArgument(FUnitTest& T)
{
	int Made = 5, Added = 5, Right = 5, Left = 5, Indexed = 5, Called = 5;
	FRead Sum = [&] { return Made + Added + Right + Left + Indexed + Called; };
	FClip Clip(Made);
	Clip += Added;
	T.AssertEquals(4, (Clip + Right) + (Left * Clip) + Clip[Indexed] + Clip(Called));
	T.AssertEquals(0, Sum.Execute());
}

void Test_OperatorsChangeTheirObject(FUnitTest& T)
{
	FMeter Got, Negated, Left, Right, Indexed, Equated, Compared;
	FRead Sum = [&] { return Got.Count + Negated.Count + Left.Count + Right.Count + Indexed.Count + Equated.Count + Compared.Count; };
	T.AssertEquals(5, Got.Next + (-Negated) + (Left + 1) + (2 * Right) + Indexed[0]);
	const FMeter Fixed;
	T.AssertTrue(Equated == Fixed && Fixed <= Compared);
	T.AssertEquals(7, Sum.Execute());
}

class UTally : UObject
{
	FRead Bound;

	int Raise(FMeter First) const
	{
		FMeter Meter = First, Other;
		FRead Inner = [&] { return [&] { return Meter + 1; }() + (Other + 1); };
		int Before = Meter + 1;
		return Before + Inner.Execute() + Meter.Count + Other.Count;
	}

	void Bind()
	{
		FMeter Meter;
		Bound = [Meter]() mutable
		{
			FRead Inner = [&Meter] { return Meter + 1; };
			int Before = (Meter) + 1;
			return Before + Inner.Execute();
		};
	}
}

// The compiler copies a left operand that is a field, as the value in a box is.
void Test_OperatorsChangeABoxedLeftOperand(FUnitTest& T)
{
	UTally Tally = NewObject(GetCurrentWorld(), UTally);
	T.AssertEquals(1 + (2 + 1) + 2 + 1, Tally.Raise(FMeter()));
	Tally.Bind();
	T.AssertEquals(1 + 2, Tally.Bound.Execute());
	T.AssertEquals(3 + 4, Tally.Bound.Execute());
}

int Twice(int Value) { return Value * 2; }

void Test_ConversionsChangeTheirObject(FUnitTest& T)
{
	FTicket Initial, Assigned, Passed, Returned;
	FRead Sum = [&] { return Initial.Count + Assigned.Count + Passed.Count + Returned.Count; };
	int Number = Initial;
	Number = Assigned;
	Number += Twice(Passed);
	Number += [&]() -> int { return Returned; }();
	T.AssertEquals(4, Sum.Execute());
}

void Raise(int& Number) { Number += 1; }
int Peek(int Number) { return Number; }

struct FRaiser
{
	void opCall(int& Number) const { Number += 1; }
}

void Test_ACommentDoesNotHideTheCallee(FUnitTest& T)
{
	int Count = 0;
	FRead Read = [&Count] { return Count; };
	Raise /* by one */ (Count);
	T.AssertEquals(1, Read.Execute());
}

void Test_ALocalHidesAFunctionThatOnlyReads(FUnitTest& T)
{
	int Count = 0;
	FRead Read = [&Count] { return Count; };
	FRaiser Peek;
	Peek(Count);
	T.AssertEquals(1, Read.Execute());
}

class UGauge : UObject
{
	int Measure() const
	{
		FMeter Meter;
		FRead Raise = [&] { return Meter(10); };
		int First = Meter(1);
		return First + Raise.Execute();
	}
}

void Test_SharedStructIsCalledInConstMethod(FUnitTest& T)
{
	UGauge Gauge = NewObject(GetCurrentWorld(), UGauge);
	T.AssertEquals(1 + 11, Gauge.Measure());
}

class UJobs : UObject
{
	int Offer(TOptional<FRead> Read) { return Read.IsSet() ? Read.GetValue().Execute() : 0; }
}

void Test_LambdaForOptionalDelegate(FUnitTest& T)
{
	UJobs Jobs = NewObject(GetCurrentWorld(), UJobs);
	int Pay = 3;
	T.AssertEquals(3, Jobs.Offer([Pay] { return Pay; }));
}
