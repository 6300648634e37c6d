// What keeps an object alive, and what does not.
struct FPocket { TArray<UObject> Items; }

class UNote
{
	AKeeper Keeper;

	UFUNCTION()
	void Fire()
	{
		Keeper.Fired += 1;
		Keeper.Notes.RemoveSingleSwap(this);
	}

	UFUNCTION()
	void CollectWhileRunning()
	{
		System::CollectGarbage();
		Keeper.Fired += IsValid(this) ? 1 : -1;
	}
}

class AKeeper : AActor
{
	UObject Direct;
	TArray<FPocket> Pockets;
	TArray<UNote> Notes;
	TWeakObjectPtr<UNote> Weak;
	int Fired = 0;
}

class UVault : UScriptWorldSubsystem
{
	default bCreateForLevelEditorWorlds = true;
	TArray<UObject> Kept;
}

class UHinge : UActorComponent {}

void Test_MembersAreTraced(FUnitTest& T)
{
	auto Keeper = SpawnActor(AKeeper);
	auto Parent = NewObject(Keeper, UNote);
	auto Pocketed = NewObject(Keeper, UNote);
	auto Loose = NewObject(Keeper, UNote);
	FPocket Pocket;
	Pocket.Items.Add(Pocketed);
	Keeper.Pockets.Add(Pocket);
	Keeper.Direct = NewObject(Parent, UNote);
	Keeper.Weak = Loose;
	T.AssertTrue(Keeper.Weak.Get() == Loose);

	System::CollectGarbage();
	T.AssertTrue(IsValid(Keeper.Direct) && IsValid(Parent) && IsValid(Pocketed));
	T.AssertFalse(IsValid(Loose), "a local, an Outer and a weak pointer keep nothing");
	T.AssertFalse(Keeper.Weak.IsValid());
	T.AssertNull(Keeper.Weak.Get());
	Keeper.Weak = nullptr;
	T.AssertTrue(Keeper.Weak.IsExplicitlyNull());
}

void Test_DestroyedActorsAreCleared(FUnitTest& T)
{
	auto Keeper = SpawnActor(AKeeper);
	int Before = Test::LiveObjects();
	auto Doomed = SpawnActor(AKeeper);
	auto Hinge = UHinge::Create(Doomed);
	T.AssertTrue(Hinge.Owner == Doomed && UHinge::Get(Doomed) == Hinge);
	Keeper.Direct = Doomed;
	Doomed.DestroyActor();
	T.AssertFalse(IsValid(Doomed) || IsValid(Hinge));
	T.AssertNotNull(Keeper.Direct);
	System::CollectGarbage();
	T.AssertNull(Keeper.Direct);
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_RunningObjectsAreNoRoots(FUnitTest& T)
{
	auto Keeper = SpawnActor(AKeeper);
	auto Note = NewObject(Keeper, UNote);
	Note.Keeper = Keeper;
	System::SetTimer(Note, n"CollectWhileRunning", 1.0);
	Test::Advance(1.0);
	T.AssertEquals(-1, Keeper.Fired);
}

void Test_SubsystemsLastAsLongAsTheWorld(FUnitTest& T)
{
	int Before = Test::LiveObjects();
	UVault Vault = UVault::Get();
	T.AssertTrue(Vault.bCreateForLevelEditorWorlds);
	Vault.Kept.Add(NewObject(Vault, UNote));
	System::CollectGarbage();
	T.AssertEquals(Before + 1, Test::LiveObjects());

	auto Keeper = SpawnActor(AKeeper);
	Test::EndWorld();
	T.AssertFalse(IsValid(Vault) || IsValid(Keeper));
	T.AssertTrue(IsValid(UVault::Get()));
	System::CollectGarbage();
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_TenThousandTimers(FUnitTest& T)
{
	auto Keeper = SpawnActor(AKeeper);
	int Before = Test::LiveObjects();
	for (int Index = 0; Index < 10000; ++Index)
	{
		auto Note = NewObject(Keeper, UNote);
		Note.Keeper = Keeper;
		Keeper.Notes.Add(Note);
		System::SetTimer(Note, n"Fire", 1.0);
	}
	System::CollectGarbage();
	Test::Advance(2.0);
	System::CollectGarbage();
	T.AssertEquals(10000, Keeper.Fired);
	T.AssertEquals(Before, Test::LiveObjects());
}
