// One test for each row of the table of captures, and for what names mean inside a body.
event void FOnFired();
event void FOnValue(int Value);

const int GlobalLimit = 77;

enum EMood { Calm, Angry }

struct FTally
{
	int Count = 0;
	TArray<int> Items;
}

class ABaseBox : AActor
{
	protected int Inherited = 5;
	protected int Twice(int Value) const { return Value * 2; }
}

class ABox : ABaseBox
{
	FOnFired OnFired;
	FOnValue OnValue;
	FString Trace;
	int Health = 10;
	private int Counter = 0;

	private int Next() { Counter += 1; return Counter; }
	private int Scribble() { Trace += "s"; return 0; }

	void Typed(FString Label)
	{
		int Count = 3;
		OnFired.AddLambda([int Count, FString Label, int Health, int GlobalLimit]() mutable {
			Health += 1;
			Trace = f"{Count} {Label} {Health} {this.Health} {GlobalLimit}";
		});
		Count = 4;
		Health = 20;
	}

	void Untyped(const FString& Label, int& Reference)
	{
		const int Count = 3;
		auto Half = 0.5;
		OnFired.AddLambda([Count, Label, Reference, Half, Health, Inherited, GlobalLimit]() mutable {
			Count += 1;
			Reference += 1;
			Trace = f"{Count} {Label} {Reference} {int(Half * 4)} {Health} {Inherited} {GlobalLimit}";
		});
		Health = 20;
	}

	void Everything(int Parameter)
	{
		int InHole = 1;
		int InNested = 2;
		int Value = 1000;
		OnValue.AddLambda([=](int Value) {
			Trace = f"{InHole} {Parameter + Value}";
			OnFired.AddLambda([=]() { Trace += f" {InNested} {Value}"; });
		});
	}

	void Initializers()
	{
		OnFired.AddLambda([A = Next(), int B = Next(), Seen = Counter, C = Next()]() { Trace = f"{A}{B}{Seen}{C}"; });
	}

	// Structs are passed by reference, so a late copy would see the change.
	void InitializersAfterAStruct()
	{
		Trace = "early";
		OnFired.AddLambda([Before = Trace, Ignored = Scribble(), After = Trace]() { Trace = f"{Before} {After} {Ignored}"; });
	}

	void WithThis()
	{
		OnFired.AddLambda([this]() { this.Health = Twice(Inherited) + Next(); });
	}

	void Values(ABox Other)
	{
		FTally Tally;
		Tally.Items.Add(1);
		EMood Mood = EMood::Calm;
		const ABox Viewed = Other;
		OnFired.AddLambda([Tally, Mood, Other, Viewed]() mutable {
			Tally.Count += 1;
			Tally.Items.Add(Viewed.Health);
			Trace = f"{Tally.Count} {Tally.Items.Num()} {Mood == EMood::Angry} {Other == this}";
			Mood = EMood::Angry;
			Other = this;
		});
		Tally.Items.Add(2);
	}

	void PrintsNames()
	{
		OnFired.AddLambda([Health, Start = 4]() { Trace = f"{Health=}, {Start + 1 =}"; });
		Health = 0;
	}

	void Redeclares(int Size)
	{
		OnFired.AddLambda([=]() {
			Trace = f"{Size}";
			int Size = 9;
			Trace += f"{Size}";
		});
	}

	int Pick(int Low, int High) { return Low * 10 + High; }

	// Neither the named argument nor the member is a use of the local.
	void NamesThatAreNotUses(ABox Other)
	{
		int High = 1;
		int Count = 2;
		OnFired.AddLambda([]() {
			FTally Tally;
			Tally.Count = Pick(Low = 3, High = 4);
			Health = Tally.Count;
		});
	}

	void SpreadOut(int Count)
	{
		OnValue . AddLambda ( /* before */ [ // list
			int /* type */ Count ,
			Extra /* name */ =
				Count
				+ 1 , ] // parameters
			( int
			  Value ) /* specifier */ mutable // result
			-> void
			{ Health = Count * 100 + Extra * 10 + Value; } /* after */ ) ;
	}

	void WithoutParameters(int Count)
	{
		OnFired.AddLambda([Count] { Health = Count; });
		OnValue.AddLambda([Count](int) { Health += Count; });
	}
}

FString Fire(ABox Box)
{
	System::CollectGarbage();
	Box.OnFired.Broadcast();
	return Box.Trace;
}

void Test_TypedCaptures(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.Typed("a");
	T.AssertEquals("3 a 11 20 77", Fire(Box));
	T.AssertEquals("3 a 12 20 77", Fire(Box));
}

void Test_UntypedCaptures(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	int Original = 8;
	Box.Untyped("b", Original);
	T.AssertEquals("4 b 9 2 10 5 77", Fire(Box));
	T.AssertEquals(8, Original);
}

void Test_DefaultCapture(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.Everything(30);
	Box.OnValue.Broadcast(4);
	T.AssertEquals("1 34 2 4", Fire(Box));
}

void Test_InitializersRunOnceLeftToRight(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.Initializers();
	T.AssertEquals("1223", Fire(Box));
	T.AssertEquals("1223", Fire(Box));
}

void Test_StructsAreCopiedInOrder(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.InitializersAfterAStruct();
	T.AssertEquals("early earlys 0", Fire(Box));
}

void Test_ThisIsNoCapture(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	int Before = Test::LiveObjects();
	Box.WithThis();
	T.AssertEquals(Before, Test::LiveObjects());
	Fire(Box);
	T.AssertEquals(11, Box.Health);
}

void Test_ChangedCopiesLast(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.Values(SpawnActor(ABox));
	T.AssertEquals("1 2 false false", Fire(Box));
	T.AssertEquals("2 3 true true", Fire(Box));
}

void Test_RenamedCapturesPrintTheirOwnNames(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.PrintsNames();
	T.AssertEquals("Health = 10, Start + 1 = 5", Fire(Box));
}

void Test_BodyMayRedeclareACapture(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.Redeclares(1);
	T.AssertEquals("19", Fire(Box));
	T.AssertEquals("19", Fire(Box));
}

void Test_NamedArgumentsAndMembersAreNotUses(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.NamesThatAreNotUses(Box);
	Fire(Box);
	T.AssertEquals(34, Box.Health);
}

void Test_CommentsBetweenAllParts(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.SpreadOut(1);
	Box.OnValue.Broadcast(3);
	T.AssertEquals(123, Box.Health);
}

void Test_ParametersMayBeAbsentOrUnnamed(FUnitTest& T)
{
	auto Box = SpawnActor(ABox);
	Box.WithoutParameters(6);
	Fire(Box);
	Box.OnValue.Broadcast(0);
	T.AssertEquals(12, Box.Health);
}
