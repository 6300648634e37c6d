class ADerived : ABase
{
	void HandleTapped(int& Step) { Trace += "overridden "; }

	void ListenMore()
	{
		OnRung.AddLambda([] { Trace += "derived "; });
		OnPushed.AddLambda([] { Trace += "pushed "; });
	}

	int Area() override
	{
		auto Grow = [](int X) { return X * 30; };
		return Grow(1) + Super::Area();
	}

	int CallTheGlobal() { return HandleKnocked(); }

	int CountLarge(TArray<int> Numbers)
	{
		return Numbers.CountIf([](int Number) { return Number > 1; });
	}
}

void Test_NoGeneratedMethodOverridesAnother(FUnitTest& T)
{
	auto Actor = SpawnActor(ADerived);
	Actor.Listen(1);
	Actor.ListenMore();
	Actor.OnRung.Broadcast();
	Actor.OnTapped.Broadcast();
	Actor.OnPushed.Broadcast();
	Actor.HandlePushed();
	T.AssertEquals("base derived tapped1 pushed named ", Actor.Trace);
	T.AssertEquals(32, Actor.Area());
}

void Test_NoGeneratedNameHidesAnother(FUnitTest& T)
{
	auto Actor = SpawnActor(ADerived);
	TArray<int> Numbers;
	Numbers.Add(1);
	Numbers.Add(2);
	T.AssertEquals(1001, Actor.CallTheGlobal() + Actor.CountLarge(Numbers));
}

void Test_ABodyDoesNotBecomeATest(FUnitTest& T)
{
	auto Fail = [](FUnitTest& Inner) { Inner.AssertTrue(false); };
	if (HandleKnocked() == 0)
		Fail(T);
}
