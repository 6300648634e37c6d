// An owning delegate keeps its closure alive, and nothing else does.
delegate int FStep(int Frame = 1) owning;
delegate void FJob() /* a comment */ owning; // another
delegate void FPlainJob();
delegate FString FDescribe(
	const FString& Text,
	int& Count)
	owning;

namespace Tasks
{
	delegate bool FCheck(AActor Actor) owning;
}

struct FEdit
{
	FStep Redo;
}

int Live()
{
	System::CollectGarbage();
	return Test::LiveObjects();
}

class AShelf : AActor
{
	FStep Step;
	FJob Job;
	FPlainJob PlainJob;
	FDescribe Describe;
	Tasks::FCheck Check;
	TArray<FEdit> Edits;
	TMap<FName, FStep> ByName;
	TOptional<FStep> Maybe;
	UWriter Writer;
	FString Trace;

	void Keep(FStep Given) { Step = Given; }
}

class UWriter : UObject
{
	int Base = 100;

	FStep Adder(int Amount) const { return [Amount](int Frame) { return Base + Amount + Frame; }; }

	void Fill(AShelf Shelf, int Amount)
	{
		Shelf.Step.BindLambda([Amount](int Frame) { return Amount + Frame; });
		FEdit Edit;
		Edit.Redo = [Amount] { return Amount * 2; };
		Shelf.Edits.Empty();
		Shelf.Edits.Add(Edit);
		Shelf.ByName.Add(n"Key", FStep([Amount] { return Amount * 3; }));
		Shelf.Maybe.Set(FStep::CreateLambda([Amount] { return Amount * 4; }));
		Shelf.Check = [Amount](AActor Actor) { return Amount > 0 && Actor != nullptr; };
		Shelf.Describe = [Amount](const FString& Text, int& Count) { Count += Amount; return Text + "!"; };
	}

	void Share(AShelf Shelf)
	{
		int Count = 0;
		Shelf.Job = [&Count] { Count += 1; };
		Shelf.Keep([&Count] { return Count; });
	}

	void FirstOnly(AShelf Shelf, int Amount) { Shelf.Step = [Amount]() once { return Amount; }; }
	void While(AShelf Shelf, AActor Other) { Shelf.Step.BindWeakLambda(Other, [] { return 5; }); }

	void CountDown(AShelf Shelf, int From)
	{
		auto Again = [=]() mutable {
			Shelf.Trace += f"{From}";
			From -= 1;
			Shelf.Job.Clear();
			System::CollectGarbage();
			if (From > 0)
				Shelf.Job = Again;
		};
		Shelf.Job = Again;
	}

	void BothKinds(AShelf Shelf, int Amount)
	{
		auto Note = [Shelf, Amount] { Shelf.Trace += f"{Amount}"; };
		Shelf.Job = Note;
		Shelf.PlainJob = Note;
	}

	void WithHelper(AShelf Shelf, int Amount)
	{
		auto Scale = [Amount](int Value) { return Value * Amount; };
		Shelf.Step = [Scale](int Frame) {
			TArray<int> Values;
			Values.Add(Frame);
			return Scale(Frame) + Values.Transform(Scale)[0];
		};
	}

	UFUNCTION()
	int Negate(int Frame) { return -Frame; }
}

class ABomb : AActor
{
	void Arm(AShelf Shelf, int Power)
	{
		auto Report = [Shelf, Power] { Shelf.Trace += f"{Power}"; };
		Shelf.Job = [Report] { DestroyActor(); Report(); };
	}
}

AShelf MakeShelf()
{
	auto Shelf = SpawnActor(AShelf);
	Shelf.Writer = NewObject(Shelf, UWriter);
	return Shelf;
}

FStep Times(int Factor) { return [Factor](int Frame) { return Factor * Frame; }; }

void Test_EveryHolderKeepsItsClosure(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	int Before = Live();
	for (int Amount = 1; Amount <= 500; ++Amount)
		Shelf.Writer.Fill(Shelf, Amount);
	T.AssertEquals(6, Live() - Before);

	int Count = 0;
	T.AssertEquals(502, Shelf.Step(2));
	T.AssertEquals(501, Shelf.Step.Execute());
	T.AssertEquals(1000, Shelf.Edits[0].Redo.ExecuteIfBound(Frame = 0));
	T.AssertEquals(1500, Shelf.ByName[n"Key"](0));
	T.AssertEquals(2000, Shelf.Maybe.GetValue().Execute(0));
	T.AssertTrue(Shelf.Check(Shelf));
	T.AssertEquals("Hi!", Shelf.Describe("Hi", Count));
	T.AssertEquals(500, Count);
}

void Test_TheLastCopyFreesIt(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	int Before = Live();
	Shelf.Step = Shelf.Writer.Adder(10);
	Shelf.ByName.Add(n"Copy", Shelf.Step);
	Shelf.ByName.Add(n"Rebuilt", FStep(Shelf.Step.GetUObject(), Shelf.Step.GetFunctionName()));
	T.AssertTrue(Shelf.ByName[n"Rebuilt"] == Shelf.Step);
	Shelf.Step.Clear();
	Shelf.ByName.Remove(n"Copy");
	T.AssertEquals(1, Live() - Before);
	T.AssertEquals(111, Shelf.ByName[n"Rebuilt"](1));
	Shelf.ByName.Remove(n"Rebuilt");
	T.AssertEquals(0, Live() - Before);
	T.AssertFalse(Shelf.Step.IsBound());
}

void Test_NoClosureKeepsItsOwner(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	Shelf.Writer.WithHelper(Shelf, 3);
	System::CollectGarbage();
	T.AssertEquals(12, Shelf.Step(2));

	TWeakObjectPtr<UWriter> Writer = Shelf.Writer;
	Shelf.Writer = nullptr;
	System::CollectGarbage();
	T.AssertFalse(Writer.IsValid());
	T.AssertFalse(Shelf.Step.IsBound());
	T.AssertEquals(0, Shelf.Step(2));
}

void Test_ANamedHandlerIsHeldWeakly(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	Shelf.Step = Shelf.Writer.Adder(1);
	Shelf.Step.BindUFunction(Shelf.Writer, n"Negate");
	T.AssertEquals(-4, Shelf.Step(4));
	Shelf.Writer = nullptr;
	System::CollectGarbage();
	T.AssertFalse(Shelf.Step.IsBound());
}

void Test_SharedVariablesSpecifiersAndNamedOwners(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	Shelf.Writer.Share(Shelf);
	System::CollectGarbage();
	Shelf.Job();
	Shelf.Job();
	T.AssertEquals(2, Shelf.Step(0));

	Shelf.Writer.FirstOnly(Shelf, 9);
	T.AssertEquals(9, Shelf.Step(0));
	T.AssertEquals(0, Shelf.Step(0));

	auto Other = SpawnActor(AActor);
	Shelf.Writer.While(Shelf, Other);
	T.AssertEquals(5, Shelf.Step(0));
	Other.DestroyActor();
	T.AssertEquals(0, Shelf.Step(0));
}

void Test_ABodyMayClearItsOwnDelegate(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	int Before = Live();
	Shelf.Writer.CountDown(Shelf, 3);
	while (Shelf.Job.IsBound())
		Shelf.Job();
	T.AssertEquals("321", Shelf.Trace);
	T.AssertEquals(0, Live() - Before);
}

void Test_AnOrdinaryDelegateOfTheSameLambdaStillRuns(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	Shelf.Writer.BothKinds(Shelf, 7);
	Shelf.Job();
	Shelf.Job.Clear();
	System::CollectGarbage();
	Shelf.PlainJob.Execute();
	T.AssertEquals("77", Shelf.Trace);
}

void Test_AHelperRunsAfterItsOwnerIsDestroyed(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	SpawnActor(ABomb).Arm(Shelf, 8);
	Shelf.Job();
	Shelf.Job();
	T.AssertEquals("8", Shelf.Trace);
}

void Test_AFreeFunction(FUnitTest& T)
{
	auto Shelf = MakeShelf();
	Shelf.Step = Times(1);
	int Before = Live();
	for (int Factor = 0; Factor <= 100; ++Factor)
		Shelf.Step = Times(Factor);
	T.AssertEquals(0, Live() - Before);
	T.AssertEquals(300, Shelf.Step(3));
}

delegate void FTask() owning;

void Delay(FTask Task) { System::SetTimer(Task.GetUObject(), Task.GetFunctionName(), 1.0, false); }

class AWaiter : AActor
{
	FJob Job;
	AActor Missing;
	int Sum = 0;

	void Wait(int Amount) { Delay([Amount] { Sum += Amount; }); }
	void Fail(int Amount) { Job = [Amount] { Sum += Amount; Missing.DestroyActor(); }; }
}

void Test_ADelegateThatIsTakenApartLeavesItsClosuresWithTheirOwner(FUnitTest& T)
{
	auto Waiter = SpawnActor(AWaiter);
	Waiter.Wait(4);
	System::CollectGarbage();
	Test::Advance(1.0);
	T.AssertEquals(4, Waiter.Sum);
}

void Test_ABodyThatThrowsIsFreed(FUnitTest& T)
{
	auto Waiter = SpawnActor(AWaiter);
	int Before = Live();
	Test::ExpectThrows(2);
	for (int Round = 0; Round < 2; ++Round)
	{
		Waiter.Fail(1);
		Waiter.Job();
	}
	Waiter.Job.Clear();
	T.AssertEquals(2, Waiter.Sum);
	T.AssertEquals(0, Live() - Before);
}
