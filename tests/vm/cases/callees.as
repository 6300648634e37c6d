// Lambdas for what the built-in declarations know of the engine.
delegate void FCommand(int Argument);
event void FOnPicked();

class UTab : UObject
{
	FOnPicked OnPicked;
}

class AConsole : AActor
{
	TMap<FName, FCommand> Commands;
	TMap<FName, UTab> Tabs;
	FName Active;
	int Last = 0;

	void Arm(int Value) { System::SetTimerDelegate([Value] { Last = Value; }, 1.0, false); }

	void Register(int Offset) { Commands.Add(n"Say", [Offset](int Argument) { Last = Argument + Offset; }); }

	void Listen()
	{
		for (auto Pair : Tabs)
			Pair.Value.OnPicked.AddLambda([Key = Pair.Key] { Active = Key; });
	}

	void Repeat(AActor Object, FName Function) { System::SetTimer(Object, Function, 1.0, false); }
	void Count() { Repeat(this, [] { Last += 1; }); }
}

void Test_AnEngineFunctionTakesADelegate(FUnitTest& T)
{
	auto Console = SpawnActor(AConsole);
	Console.Arm(3);
	Test::Advance(2);
	T.AssertEquals(3, Console.Last);
}

void Test_AMapHoldsDelegates(FUnitTest& T)
{
	auto Console = SpawnActor(AConsole);
	Console.Register(1);
	Console.Commands[n"Say"].Execute(2);
	T.AssertEquals(3, Console.Last);
}

void Test_AHandlerSuitsAPairThatWantsAnActor(FUnitTest& T)
{
	auto Console = SpawnActor(AConsole);
	Console.Count();
	Test::Advance(2);
	T.AssertEquals(1, Console.Last);
}

void Test_ALoopOverAMapKnowsItsKeysAndValues(FUnitTest& T)
{
	auto Console = SpawnActor(AConsole);
	Console.Tabs.Add(n"First", NewObject(Console, UTab));
	Console.Tabs.Add(n"Second", NewObject(Console, UTab));
	Console.Listen();
	Console.Tabs[n"Second"].OnPicked.Broadcast();
	T.AssertTrue(Console.Active == n"Second");
}
