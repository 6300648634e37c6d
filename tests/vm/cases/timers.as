// A lambda's timer starts on each pass of a loop, and ends with the timers of its owner.
// also with: RELEASE=1
event void FOnPulse();

class AGun : AActor
{
	int Shots = 0;

	void Burst()
	{
		for (int Shot = 1; Shot <= 3; ++Shot)
			System::SetTimer([] { Shots += 1; }, Shot * 0.5f, false);
	}

	void BurstOfLocal(int Step)
	{
		auto Fire = [Step] { Shots += Step; };
		for (int Shot = 1; Shot <= 3; ++Shot)
			System::SetTimerDelegate(FTimerDynamicDelegate(Fire), Shot * 0.5f, false);
	}

	void BurstInOtherWays()
	{
		auto Fire = [&](float32 Delay) { System::SetTimer([] { Shots += 1000; }, Delay, false); };
		for (int Shot = 1; Shot <= 3; ++Shot)
		{
			Fire(0.5f);
			FTimerDynamicDelegate Stored = [] { Shots += 10000; };
			System::SetTimerDelegate(Stored, 0.5f, false);
		}
	}

	void Restart()
	{
		for (int Shot = 1; Shot <= 3; ++Shot)
			System::SetTimer([] latest { Shots += 100; }, Shot * 0.5f, false);
	}
}

void Test_EachPassHasItsTimerUnlessItIsLatest(FUnitTest& T)
{
	auto Gun = SpawnActor(AGun);
	Gun.Burst();
	Gun.BurstOfLocal(10);
	Gun.Restart();
	Gun.BurstInOtherWays();
	System::CollectGarbage();
	Test::Advance(2.0);
	T.AssertEquals(33133, Gun.Shots);
}

class UBurn : UGameplayAbility
{
	FOnPulse OnPulse;
	int Dealt = 0;

	void Ignite(int Damage) { System::SetTimer([Damage] { Dealt += Damage; }, 1.0, true); }

	void IgniteAndListen(int Damage)
	{
		auto Hurt = [Damage] { Dealt += Damage; };
		System::SetTimer(Hurt, 1.0, true);
		OnPulse.AddLambda(Hurt);
	}

#if !RELEASE
	void Cheat(int Damage) const { System::SetTimer([Damage] { Log(f"{Damage}"); }, 1.0, true); }
#endif
}

class UStrongBurn : UBurn
{
	void Flare(int Damage) { System::SetTimer([Damage] { Dealt += Damage; }, 1.0, true); }
}

class ACaster : AActor
{
	UStrongBurn Burn;
}

UStrongBurn MakeBurn()
{
	auto Caster = SpawnActor(ACaster);
	Caster.Burn = NewObject(Caster, UStrongBurn);
	return Caster.Burn;
}

void Test_TimersEndWithTheAbility(FUnitTest& T)
{
	auto Burn = MakeBurn();
	Burn.Ignite(1);
	Burn.Flare(10);
	Test::Advance(1.5);
	Burn.EndAbility();
	Test::Advance(3.0);
	T.AssertEquals(11, Burn.Dealt);
}

void Test_ANewActivationDoesNotReviveOldTimers(FUnitTest& T)
{
	auto Burn = MakeBurn();
	for (int Round = 0; Round < 200; ++Round)
	{
		Burn.Ignite(1);
		Burn.EndAbility();
	}
	Burn.Ignite(100);
	System::CollectGarbage();
	T.AssertTrue(Test::LiveObjects() < 20);
	Test::Advance(2.5);
	T.AssertEquals(200, Burn.Dealt);
}

void Test_AnotherBindingOfTheLambdaGoesOn(FUnitTest& T)
{
	auto Burn = MakeBurn();
	Burn.IgniteAndListen(1);
	Burn.EndAbility();
	Test::Advance(2.5);
	Burn.OnPulse.Broadcast();
	T.AssertEquals(1, Burn.Dealt);
}
