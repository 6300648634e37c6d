// Programs that look like mistakes, and have one clear meaning.
delegate void FVisit(int Slot);
delegate void FDone();
delegate void FOtherDone();

void ForEachSlot(FVisit Visit) { for (int Slot = 0; Slot < 3; ++Slot) Visit.Execute(Slot); }
int Wait(FDone Done, int Ticks) { return Ticks; }
float Wait(FDone Done, float Seconds) { return Seconds; }

struct FOrder { int Count = 0; }

class UClerk : UObject
{
	FDone Later;
	int Sum = 0;

	void Error(int Code) { Sum += Code; }

	int Run(FDone Done) { return 1; }
	private float Run(FOtherDone Done) { return 2.0; }
	int Peek(FDone Done) { return 3; }
	int Peek(FOtherDone Done) const { return 4; }
	int PeekFromConst() const { return Peek([] {}); }

	void Keep(const FOrder& Order, const int& Extra) { Later = [&] { Sum += Order.Count + Extra; }; }

	int CountErrors()
	{
		int Count = 0;
		Error([&] { Count += 1; return Count; }());
		return Count;
	}
}

void Test_AVisitorSharesACounter(FUnitTest& T)
{
	int Sum = 0;
	for (int Row = 0; Row < 2; ++Row)
		ForEachSlot([&](int Slot) { Sum += Row * Slot; });
	T.AssertEquals(3, Sum);

	int Passes = 0;
	for (int Row = 0; Row < 8; ++Row)
	{
		auto Skip = [&] { Row += 1; };
		ForEachSlot([&](int Slot) { Skip(); });
		Passes += 1;
	}
	T.AssertEquals(2, Passes);
}

void Test_AConstReferenceIsSharedAsAValueIs(FUnitTest& T)
{
	UClerk Clerk = NewObject(GetCurrentWorld(), UClerk);
	{
		FOrder Order;
		Order.Count = 5;
		Clerk.Keep(Order, 2);
	}
	Clerk.Later.Execute();
	T.AssertEquals(7, Clerk.Sum);
}

void Test_ACallableLocalNamesItself(FUnitTest& T)
{
	auto Factorial = [](int Value) -> int { return Value < 2 ? 1 : Value * Factorial(Value - 1); };
	T.AssertEquals(6, Factorial(3));

	int Calls = 0;
	auto Down = [&Calls](int Slot) { Calls += 1; if (Slot > 0) [Down, Slot] { Down(Slot - 1); }(); };
	ForEachSlot(Down);
	T.AssertEquals(6, Calls);
}

void Test_TheOtherArgumentsGiveAResultItsType(FUnitTest& T)
{
	auto Ticks = Wait([] {}, 3);
	auto Seconds = Wait([] {}, 0.5);
	T.AssertEquals(1.5, [Ticks, Seconds] { return Ticks * Seconds; }());
}

void Test_AnOverloadOutOfReachDoesNotCount(FUnitTest& T)
{
	UClerk Clerk = NewObject(GetCurrentWorld(), UClerk);
	auto Ran = Clerk.Run([] {});
	T.AssertEquals(1, [Ran] { return Ran; }());
	T.AssertEquals(4, Clerk.PeekFromConst());
}

void Test_AMethodHidesALoggingFunction(FUnitTest& T)
{
	UClerk Clerk = NewObject(GetCurrentWorld(), UClerk);
	T.AssertEquals(1, Clerk.CountErrors());
	T.AssertEquals(1, Clerk.Sum);
}
