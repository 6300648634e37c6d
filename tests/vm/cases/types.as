// A capture has the type and the value that the compiler sees outside the lambda.
delegate const FVector FWhere();
event void FOnPing();

const float Outer = 1;
int IsValid(FVector Where) { return 2; }

class UBeacon : UObject
{
	FOnPing OnPing;
}

class AMark : AActor
{
	FOnPing OnPing;
	UObject Handle;
	int Count = 0;

	int GetFirst() property { Count += 1; return Count; }
	int GetSecond() property { Count += 1; return Count; }

	float ConstResult() { FWhere Where = [X = 1]() { return FVector(X, 0, 0); }; return Where.Execute().X; }
	bool HasOuter() { return [Outer]() { return Outer != nullptr; }(); }
	int ReadInOrder() { return [First, Second]() { return First * 10 + Second; }(); }

	void CaptureACallable()
	{
		auto Bump = []() { Count++; };
		for (int Delay = 1; Delay <= 3; Delay++)
			System::SetTimer(this, [Bump]() { Bump(); }, Delay);
	}

	void RemoveByAConstHandle()
	{
		const UObject Taken = OnPing.AddLambda([]() { Count++; });
		OnPing.RemoveLambda(Taken);
	}

	UBeacon Pick() { Count = Handle == nullptr ? 1 : 100; return NewObject(this, UBeacon); }
	void AssignAHandle() { Handle = Pick().OnPing.AddLambda([]() {}); }

	void Mourn(AActor Other) const { Other.OnDestroyed.AddLambda([] { Log("gone"); }); }
}

void Test_EachDeclaratorHasTheTypeOfTheFirst(FUnitTest& T)
{
	int64 Big = 5000000000;
	auto A = Big, B = 0;
	B = A;
	T.AssertEquals(Big, [B]() -> int64 { return B; }());
}

void Test_LambdasShareADeclaration(FUnitTest& T)
{
	int X = 2;
	auto Base = 1, A = [X]() { return X; }, B = [X, Base]() { return X + Base; };
	T.AssertEquals(5, A() + B());
}

void Test_AConstantStaysOne(FUnitTest& T)
{
	const float Step = 0.1;
	const int Two = 2;
	const int Four = Two * Two;
	float32 Near = 0.1f;
	T.AssertEquals(Near == Step, [=]() { return Near == Step; }());
	T.AssertEquals("4", [Four]() { switch (4) { case Four: return f"{Four}"; } return FString(); }());
}

void Change(int& Value) { Value = 7; }

void Test_ACopyOfAConstantMayBeChanged(FUnitTest& T)
{
	const int Two = 2;
	T.AssertEquals(3, [Two]() { Two += 1; return Two; }());
	T.AssertEquals(7, [Two]() { Change(Two); return Two; }());
}

void Test_AnOverloadOfScriptLeavesTheEnginesInSight(FUnitTest& T)
{
	auto Valid = IsValid(GetTransientPackage());
	T.AssertEquals("true", [Valid]() { return f"{Valid}"; }());
}

void Test_ANamedArgumentHidesNoMember(FUnitTest& T)
{
	auto Add = [Base = 1](FName Name, int Index) { return Base + Index; };
	T.AssertEquals(3, Add(Index = 2, Name = n"A"));
}

void Test_Members(FUnitTest& T)
{
	auto Mark = SpawnActor(AMark);
	T.AssertEquals(1.0, Mark.ConstResult());
	T.AssertTrue(Mark.HasOuter());
	T.AssertEquals(12, Mark.ReadInOrder());
}

void Test_ACapturedCallableMakesAClosure(FUnitTest& T)
{
	auto Mark = SpawnActor(AMark);
	Mark.CaptureACallable();
	Test::Advance(10);
	T.AssertEquals(3, Mark.Count);
}

void Test_Handles(FUnitTest& T)
{
	auto Mark = SpawnActor(AMark);
	Mark.RemoveByAConstHandle();
	Mark.OnPing.Broadcast();
	T.AssertEquals(0, Mark.Count);
	Mark.AssignAHandle();
	T.AssertEquals(1, Mark.Count);
	T.AssertNotNull(Mark.Handle);
}

void Test_AConstMethodBindsASparseEvent(FUnitTest& T)
{
	auto Other = SpawnActor(AMark);
	SpawnActor(AMark).Mourn(Other);
	T.AssertTrue(Other.OnDestroyed.IsBound());
}

void Test_ASingleConstantKeepsItsRounding(FUnitTest& T)
{
	const float32 Twentieth = 0.05;
	float Whole = 0.7;
	T.AssertTrue([=] { return Whole / Twentieth; }() == Whole / Twentieth);
}
