// Engine types that behave in ways a lowering must allow for.
class UHealth : UStudioPart {}

class ALedger : AActor
{
	TMap<int, int> Counts;

	void Store(TMap<int, int> NewCounts) { Counts = NewCounts; }
}

void Test_AMapAssignedToItselfIsLost(FUnitTest& T)
{
	auto Ledger = SpawnActor(ALedger);
	TMap<int, int> Local;
	Local.Add(1, 2);
	Ledger.Store(Local);
	T.AssertEquals(1, Ledger.Counts.Num());
	Ledger.Store(Ledger.Counts);
	T.AssertEquals(0, Ledger.Counts.Num());

	Ledger.Counts = Local;
	Ledger.Counts = Ledger.Counts;
	T.AssertEquals(0, Ledger.Counts.Num());
}

int Roll(FRandomStream Dice) { return Dice.RandRange(1, 1000000); }

void Test_ConstMethodsChangeARandomStream(FUnitTest& T)
{
	FRandomStream Dice(7);
	const FRandomStream Copy = Dice;
	const int First = Roll(Dice);
	T.AssertTrue(Roll(Dice) != First);
	T.AssertEquals(First, Roll(Copy));
	Copy.Reset();
	T.AssertEquals(First, Roll(Copy));
}

void Test_AStudioPartIsAComponent(FUnitTest& T)
{
	auto Actor = SpawnActor(AActor);
	auto Health = UHealth::Create(Actor);
	Actor.DestroyActor();
	T.AssertFalse(IsValid(Health));
}

void Test_Distance(FUnitTest& T)
{
	T.AssertTrue(SpawnActor(AActor).GetDistanceTo(SpawnActor(AActor, FVector(3, 4, 0))) == 5);
}

void Test_AWeakPointerToUObjectKnowsIfItIsValid(FUnitTest& T)
{
	UObject Object = SpawnActor(AActor);
	TWeakObjectPtr<UObject> Weak = Object;
	T.AssertTrue(Weak.IsValid());
}
