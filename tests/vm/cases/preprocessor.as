// Text that the engine's preprocessor would misread once it is joined onto one line.
event void FOnFired();

int Quote() { return int('"'); }

class AText : AActor
{
	default Total = 1;

	FOnFired OnFired;
	FString Trace;
	int Total = 0;

	TArray<int> Digits(int Count, UObject Object = nullptr, FName Function = NAME_None)
	{
		if (Object != nullptr)
			OnFired.AddUFunction(Object, Function);
		TArray<int> Result;
		for (int Digit = 1; Digit <= Count; ++Digit)
			Result.Add(Digit);
		return Result;
	}

	void Loops(TArray<int> Items)
	{
		OnFired.AddLambda([Items]() {
			for (int Item : Items)
				Trace += f"a{Item}";
			Trace += " ";
			for (int Item : Items) // for (int Other : Items) in a comment;
			{
				Trace += f"b{Item}";
			}
			Trace += " ";
			for (int Item : Items) /* between */ { Trace += f"c{Item}"; }
			Trace += " ";
			for (int Row : Items)
				for (int Column : Items)
					if (Row < Column)
						Trace += f"d{Row}{Column}";
					else
						Trace += "-";
			for
			(int Item
				: Items
			)
				Trace +=
					f"e{Item}";
		});
		Log("joined");
	}

	void InLoop(TArray<int> Items)
	{
		for (int Item : Items)
			System::SetTimer([Item]() {
				Total += Item;
			}, 1.0, false);
		for (int Item : Items)
			Total += Item * 10; }

	void InRange(int Step)
	{
		for (int Digit : Digits(3, [Step]() {
			Total += Step;
		}))
		{
			Total += Digit;
		}
	}

	void Comments(int Top)
	{
		OnFired.AddLambda([Top]() {
			// a line comment with */ and " and }
			/* a block comment
			   of two lines */ Total = int(Top /
2.0);
			Total = Total/**/+/**/1; /*@asl 1*/
		});
		Log("joined");
	} int Next() { return 5; }

	void Strings()
	{
		OnFired.AddLambda([]() {
			Trace = """
	first "quoted" \ line
second
			""";
			Trace += """one "line" """;
			Trace += "two
lines // not a comment";
			Trace += "wait for (a: b"
				+ "); ok";
		});
		Log("joined");
	}

	void Characters()
	{
		int Open = int('{');
		OnFired.AddLambda([Open]() {
			Total = Open + int('"') + int('}');
			Trace = f"{Total}";
		});
		Log("joined");
	}
}

FString Fire(AText Text)
{
	Text.OnFired.Broadcast();
	return Text.Trace;
}

TArray<int> OneAndTwo()
{
	TArray<int> Items;
	Items.Add(1);
	Items.Add(2);
	return Items;
}

void Test_RangeForInABody(FUnitTest& T)
{
	auto Text = SpawnActor(AText);
	Text.Loops(OneAndTwo());
	T.AssertEquals("a1a2 b1b2 c1c2 -d12--e1e2", Fire(Text));
}

void Test_LambdaInABracelessRangeFor(FUnitTest& T)
{
	auto Text = SpawnActor(AText);
	Text.InLoop(OneAndTwo());
	Test::Advance(1.5);
	T.AssertEquals(34, Text.Total);
}

void Test_LambdaInTheRange(FUnitTest& T)
{
	auto Text = SpawnActor(AText);
	Text.InRange(100);
	Fire(Text);
	T.AssertEquals(107, Text.Total);
}

void Test_Comments(FUnitTest& T)
{
	auto Text = SpawnActor(AText);
	Text.Comments(8);
	Fire(Text);
	T.AssertEquals(10, Text.Total + Text.Next());
}

void Test_StringsOfSeveralLines(FUnitTest& T)
{
	auto Text = SpawnActor(AText);
	Text.Strings();
	// The same literals outside a lambda, so that this holds with either kind of line end.
	FString Expected = """
	first "quoted" \ line
second
			""";
	Expected += "one \"line\" ";
	Expected += "two
lines // not a comment";
	Expected += "wait f" + "or (a: b); ok";
	T.AssertEquals(Expected, Fire(Text));
}

void Test_CharactersThatConfuseTheScanner(FUnitTest& T)
{
	auto Text = SpawnActor(AText);
	Text.Characters();
	T.AssertEquals("282", Fire(Text));
	T.AssertEquals(34, Quote());
}
// The file ends in a comment.
