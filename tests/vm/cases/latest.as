// A running `latest` body keeps the captures that it started with, and the newer ones win afterwards.
event void FOnPing();
delegate int FNext();

class AGuard : AActor
{
	FOnPing OnPing;
	FNext Next;
	FVector Goal;
	FString Trace;
	int Sum = 0;

	void Patrol(FVector From, FVector To)
	{
		System::SetTimer([From, To] latest { Goal = To; Patrol(To, From); }, 1.0, false);
	}

	void Type(FString Text)
	{
		System::SetTimer([Longer = Text + "."] latest { Type(Longer); Trace += f"<{Longer}>"; }, 1.0, false);
		Trace += Text;
	}

	void AddUp(TArray<int> Ids)
	{
		System::SetTimer([Ids] latest {
			for (int Id : Ids)
			{
				Sum += Id;
				AddUp(TArray<int>());
			}
		}, 1.0, false);
	}

	// The body raises its own event, and the inner call must see the outer one's change.
	void CountDown(int Left)
	{
		OnPing.AddLambda([Left] latest {
			Left -= 1;
			if (Left > 0)
				OnPing.Broadcast();
			Trace += f"{Left}";
		});
	}

	// Each call changes its copy, evaluates the lambda again, and runs the newer one before it ends.
	void Nest(int Depth, FString Label)
	{
		OnPing.AddLambda([Depth, Label] latest {
			Label += "+";
			if (Depth > 0)
			{
				Nest(Depth - 1, f"{Depth - 1}");
				OnPing.Broadcast();
			}
			Trace += Label;
		});
	}

	void Number(int From)
	{
		Next = [From] latest {
			From += 1;
			if (From == 3)
				Number(100);
			return From;
		};
	}

	FString Peek()
	{
		OnPing.Broadcast();
		return "second";
	}

	void Pair(FString First)
	{
		OnPing.AddLambda([First, Second = Peek()] latest { Trace += f"({First} {Second})"; });
	}

	void Snapshot()
	{
		OnPing.AddLambda([Before = Goal, Moved = Move()] latest { Sum = int(Before.X) * 10 + Moved; });
	}

	int Move()
	{
		Goal.X += 1;
		return int(Goal.X);
	}

	void Once(FString Text)
	{
		OnPing.AddLambda([Text] once latest { Once(Text + "!"); Trace += Text; });
	}
}

void Test_CapturesThatChangePlaces(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Patrol(FVector(1, 0, 0), FVector(2, 0, 0));
	int Before = Test::LiveObjects();
	for (int Round = 1; Round <= 4; ++Round)
	{
		Test::Advance(1.0);
		T.AssertEquals(Round % 2 == 0 ? 1.0 : 2.0, Guard.Goal.X);
	}
	T.AssertEquals(Before, Test::LiveObjects());
}

void Test_AParameterIsNoAliasOfTheMember(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Type("a");
	Test::Advance(1.0);
	T.AssertEquals("aa.<a.>", Guard.Trace);
}

void Test_ALoopKeepsItsArray(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	TArray<int> Ids;
	Ids.Add(1);
	Ids.Add(2);
	Guard.AddUp(Ids);
	Test::Advance(1.0);
	Test::Advance(1.0);
	T.AssertEquals(3, Guard.Sum);
}

void Test_NestedCallsShareTheirCopies(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.CountDown(3);
	Guard.OnPing.Broadcast();
	T.AssertEquals("000", Guard.Trace);
}

void Test_EachEvaluationHasItsOwnCopies(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Nest(3, "3");
	Guard.OnPing.Broadcast();
	T.AssertEquals("0+1+2+3+", Guard.Trace);
	System::CollectGarbage();
	Guard.OnPing.Broadcast();
	T.AssertEquals("0+1+2+3+0++", Guard.Trace);
	Guard.Nest(0, "new");
	Guard.OnPing.Broadcast();
	T.AssertEquals("0+1+2+3+0++new+", Guard.Trace);
}

void Test_ChangesLastUntilTheNextEvaluation(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Number(0);
	for (int Call = 0; Call < 5; ++Call)
		Guard.Trace += f"{Guard.Next.Execute()} ";
	T.AssertEquals("1 2 3 101 102 ", Guard.Trace);
}

void Test_NothingIsStoredBeforeAllIsEvaluated(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Pair("old");
	Guard.Pair("new");
	Guard.OnPing.Broadcast();
	T.AssertEquals("(old second)(new second)", Guard.Trace);
}

void Test_InitializersRunFromLeftToRight(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Goal.X = 4;
	Guard.Snapshot();
	Guard.OnPing.Broadcast();
	T.AssertEquals(45, Guard.Sum);
}

void Test_OnceRunsOnceForEachEvaluation(FUnitTest& T)
{
	auto Guard = SpawnActor(AGuard);
	Guard.Once("a");
	Guard.OnPing.Broadcast();
	Guard.OnPing.Broadcast();
	T.AssertEquals("aa!", Guard.Trace);
}
