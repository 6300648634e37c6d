// Lambdas under `#if`, and `#if` inside lambdas.
// also with: EDITOR=0 RELEASE=1
// also with: EDITOR=0 TEST=0
event void FOnFired();
delegate int FCount();

#if EDITOR
struct FEditorNote
{
	int Value = 7;
}

int EditorValue() { return 7; }
#endif

int InEditor()
{
#if EDITOR
	return 1;
#else
	return 0;
#endif
}

#if RELEASE
const int InRelease = 1;
#else
const int InRelease = 0;
#endif

class AFlags : AActor {
	FOnFired OnFired;
	FCount Count;
	int Total = 0;

	void UnderFlags(int Step)
	{
#if EDITOR
		FEditorNote Note;
		OnFired.AddLambda([Note, Step]() { Total += Note.Value * Step; });
		OnFired.AddLambda([]() { Total += EditorValue() * 10; });
#elif RELEASE
		OnFired.AddLambda([Step]() { Total += Step * 100; });
#else
		OnFired.AddLambda([]() { Total += 1000; });
#endif
		OnFired.AddLambda([Step]() { Total += Step * 10000; });
	}
	UPROPERTY()
	int Neighbour = 0;

	void InBody(int Step)
	{
		auto Direct = []() {
			#if EDITOR
			return EditorValue();
			#else
			return 0;
			#endif
		};
		OnFired.AddLambda([Step]() {
			#if EDITOR // a comment
			Total += EditorValue() * Step;
			#endif
			#if !RELEASE
			Total += 100;
			#else
			Total += 200;
			#endif
		});
		Total = Direct() * 1000;
	}

	// A `UFUNCTION` may not stand under a negated flag.
#if !RELEASE
	void DebugOnly()
	{
		OnFired.AddLambda([]() { Total += 1; });
		Count.BindLambda([]() { return Total + 40; });
	}

	int StillDebugOnly() { return 3; }
#else
	void DebugOnly() { Count.BindLambda([]() { return -1; }); }
	int StillDebugOnly() { return 4; }
#endif

	void BothBranches()
	{
#if EDITOR
		int Step = 1;
#else
		int Step = 2;
#endif
		OnFired.AddLambda([=]() { Total += Step; });
	}

	void OneBranch()
	{
#if EDITOR
		FEditorNote Note;
#endif
#if !RELEASE
		int Extra = 30;
#endif
		OnFired.AddLambda([=]() {
#if EDITOR
			Total += Note.Value;
#endif
#if !RELEASE
			Total += Extra;
#endif
			Total += 100;
		});
		Log("bound");
	}

	void OneBranchLatest(int Step)
	{
#if EDITOR
		FEditorNote Note;
#endif
		OnFired.AddLambda([=] latest {
#if EDITOR
			Note.Value += 1;
			Total += Note.Value;
#endif
			Total += Step;
		});
	}

	void AcrossElse(bool bFirst, int Step)
	{
#if EDITOR
		if (bFirst)
			OnFired.AddLambda([Step]() { Total += Step; });
		else
#endif
			OnFired.AddLambda([Step]() { Total -= Step; });
	}
}

#if !RELEASE
class ADebugClass : AActor {
	FOnFired OnFired;
	int Total = 0;

	void Bind(int Step)
	{
		OnFired.AddLambda([]() { Total += 1; });
		OnFired.AddLambda([Step]() { Total += Step; });
	}
}
#endif

void BindFree(AFlags Flags)
{
#if EDITOR
	Flags.OnFired.AddLambda([Flags]() { Flags.Total += EditorValue(); });
#endif
}
int RightAfterIt() { return 2; }

int Fire(AFlags Flags)
{
	System::CollectGarbage();
	Flags.OnFired.Broadcast();
	return Flags.Total + Flags.Neighbour;
}

void Test_LambdasUnderFlags(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	Flags.UnderFlags(1);
	T.AssertEquals(10000 + (InEditor() == 1 ? 77 : (InRelease == 1 ? 100 : 1000)), Fire(Flags));
}

void Test_FlagsInBodies(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	Flags.InBody(2);
	T.AssertEquals(InEditor() * 7014 + 100 + InRelease * 100, Fire(Flags));
}

void Test_HandlerUnderNegatedFlag(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	int Before = Test::LiveObjects();
	Flags.DebugOnly();
	Flags.DebugOnly();
	T.AssertEquals(Before, Test::LiveObjects());
	T.AssertEquals(1 - InRelease, Fire(Flags));
	T.AssertEquals(InRelease == 1 ? -1 : 41, Flags.Count.Execute());
	T.AssertEquals(3 + InRelease, Flags.StillDebugOnly());
}

void Test_LocalDeclaredInBothBranches(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	Flags.BothBranches();
	T.AssertEquals(2 - InEditor(), Fire(Flags));
}

void Test_LocalDeclaredInOneBranch(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	Flags.OneBranch();
	T.AssertEquals(100 + InEditor() * 7 + (1 - InRelease) * 30, Fire(Flags));
}

void Test_LatestWithALocalOfOneBranch(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	Flags.OneBranchLatest(100);
	T.AssertEquals(100 + InEditor() * 8, Fire(Flags));
}

void Test_GroupThatEndsAfterElse(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	Flags.AcrossElse(true, 5);
	T.AssertEquals(InEditor() == 1 ? 5 : -5, Fire(Flags));
}

void Test_ConditionAroundTheClass(FUnitTest& T)
{
	int Total = 11;
#if !RELEASE
	auto Debug = SpawnActor(ADebugClass);
	Debug.Bind(10);
	Debug.OnFired.Broadcast();
	Total = Debug.Total;
#endif
	T.AssertEquals(11, Total);
}

void Test_NextFunctionIsNotEditorOnly(FUnitTest& T)
{
	auto Flags = SpawnActor(AFlags);
	BindFree(Flags);
	T.AssertEquals(InEditor() * 7 + 2, Fire(Flags) + RightAfterIt());
}
