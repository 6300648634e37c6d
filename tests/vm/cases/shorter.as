// Parameters that are left out or `auto`, and the ways to make a delegate.
event void FOnHit(AActor Who, float Damage, FVector Where);
event void FOnHeal(AActor Who, float Amount, FVector Where);
delegate int FAdjust(int& Value, FName Reason);
delegate void FDone(int Points);

namespace Combat
{
	struct FBlow { int Force = 0; }
	event void FOnBlow(const Combat::FBlow&in Blow, int Count);
}

class ADummy : AActor
{
	FOnHit OnHit;
	FOnHeal OnHeal;
	Combat::FOnBlow OnBlow;
	FAdjust Adjust;
	FDone Done;
	int Count = 0;
	float Total = 0;

	void Finish(FDone Then) { Then.ExecuteIfBound(2); }
	void Choose(FDone Then) { Count = 1; }
	void Choose(FAdjust Then) { Count = 2; }

	void LeaveOutAll() { OnHit.AddLambda([this] { Count += 1; }); }
	void LeaveOutSome(int Step) { OnHit.AddLambda([Step](AActor Who, float Damage) { Total += Damage * Step; }); }
	void LeaveOutInAnotherNamespace() { OnBlow.AddLambda([](const auto& Blow) { Count = Blow.Force; }); }
	void LeaveOutAfterADefault() { OnHit.AddLambda([](AActor Who = nullptr) { Count += 1; }); }

	void Share()
	{
		auto Tally = [Seen = 0] { Seen += 1; Count = Seen; };
		OnHit.AddLambda(Tally);
		OnHeal.AddLambda(Tally);
	}

	void Infer()
	{
		Adjust.BindLambda([](auto Value) { Value += 1; return 7; });
		OnHit.AddLambda([](auto, auto Damage, auto Where) {
			Done.BindLambda([=](auto Points) { Total = Damage * Points + Where.X; });
		});
	}

	void InferFromALaterUse()
	{
		auto Relay = [](auto Blow, auto Times) { Finish([Force = Blow.Force * Times] { Count = Force; }); };
		OnBlow.AddLambda(Relay);
	}

	void ChooseByWhatIsListed() { Choose([](int& Value) { return 0; }); }

	void Create(int Step)
	{
		Finish(FDone::CreateLambda([Step](int Points) { Count += Points * Step; }));
		Finish(FDone::CreateLambda([] { Count += 10; }));
		auto Made = FDone::CreateWeakLambda(this, [Step] { Count += 100 * Step; });
		[Made] { Finish(Made); }();
	}

	void CreateFor(AActor Other) { Done = FDone::CreateWeakLambda(Other, [] { Count += 1; }); }
	void ConstructFor(AActor Other) { Done = FDone(Other, [] { Count += 1; }); }
	void TimeFor(ADummy Other) { System::SetTimer(Other, [Other] { Count = Other.Count; }, 1.0, false); }
}

void Test_ParametersMayBeLeftOut(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	Dummy.LeaveOutAll();
	Dummy.LeaveOutSome(3);
	Dummy.LeaveOutAfterADefault();
	Dummy.OnHit.Broadcast(Dummy, 1.5, FVector());
	T.AssertEquals(2, Dummy.Count);
	T.AssertEquals(4.5, Dummy.Total);
}

void Test_TypesAreSpeltForTheLambdasNamespace(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	Dummy.LeaveOutInAnotherNamespace();
	Combat::FBlow Blow;
	Blow.Force = 4;
	Dummy.OnBlow.Broadcast(Blow, 2);
	T.AssertEquals(4, Dummy.Count);
	Dummy.InferFromALaterUse();
	Dummy.OnBlow.Broadcast(Blow, 2);
	T.AssertEquals(8, Dummy.Count);
}

void Test_ALocalServesEventsOfOneSignature(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	Dummy.Share();
	Dummy.OnHit.Broadcast(Dummy, 0, FVector());
	Dummy.OnHeal.Broadcast(Dummy, 0, FVector());
	T.AssertEquals(2, Dummy.Count);
}

void Test_AutoIsTheDelegatesType(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	Dummy.Infer();
	int Value = 1;
	T.AssertEquals(7, Dummy.Adjust.Execute(Value, n"Why"));
	T.AssertEquals(2, Value);
	Dummy.OnHit.Broadcast(Dummy, 1.5, FVector(10, 0, 0));
	Dummy.Done.Execute(2);
	T.AssertEquals(13.0, Dummy.Total);
}

void Test_TheListedParametersChooseAnOverload(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	Dummy.ChooseByWhatIsListed();
	T.AssertEquals(2, Dummy.Count);
}

void Test_CreateLambda(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	Dummy.Create(1);
	T.AssertEquals(112, Dummy.Count);
}

void Test_ADelegateRunsWhileItsNamedOwnerLives(FUnitTest& T)
{
	for (int Way = 0; Way < 2; Way++)
	{
		auto Dummy = SpawnActor(ADummy);
		auto Other = SpawnActor(ADummy);
		if (Way == 0)
			Dummy.CreateFor(Other);
		else
			Dummy.ConstructFor(Other);
		Dummy.Done.ExecuteIfBound(0);
		Other.DestroyActor();
		Dummy.Done.ExecuteIfBound(0);
		T.AssertEquals(1, Dummy.Count);
	}
}

void Test_ATimerRunsWhileItsNamedOwnerLives(FUnitTest& T)
{
	auto Dummy = SpawnActor(ADummy);
	auto Other = SpawnActor(ADummy);
	Other.Count = 5;
	Dummy.TimeFor(Other);
	Test::Advance(1.1);
	T.AssertEquals(5, Dummy.Count);

	Other.Count = 6;
	Dummy.TimeFor(Other);
	Other.DestroyActor();
	Test::Advance(1.1);
	T.AssertEquals(5, Dummy.Count);
}
