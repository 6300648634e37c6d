// How arguments reach their parameters.
struct FBuff
{
	int Kind = 0;
	FString Label;
}

class AHero : AActor
{
	TArray<FBuff> Buffs;
	FString Title = "a";
	FString Order;

	void BeginPlay() override
	{
		Buffs.SetNum(3);
		for (int Index = 0; Index < 3; ++Index)
		{
			Buffs[Index].Kind = Index;
			Buffs[Index].Label = f"{Index}";
		}
	}

	FString AfterSwap(FBuff Buff, FString Label)
	{
		Buffs.Swap(0, 2);
		return f"{Buff.Kind} {Label}";
	}

	int AfterRemoval(FBuff Buff)
	{
		Buffs.RemoveAt(0);
		return Buff.Kind;
	}

	FString AfterChanges(TArray<FBuff> List, FString Text, const FString& Viewed)
	{
		Buffs.Empty();
		Title = "b";
		return f"{List.Num()} {Text} {Viewed}";
	}

	int Note(int Step)
	{
		Order += Step;
		return Step;
	}
}

void Test_AStructParameterIsAnAlias(FUnitTest& T)
{
	auto Hero = SpawnActor(AHero);
	T.AssertEquals("2 2", Hero.AfterSwap(Hero.Buffs[0], Hero.Buffs[0].Label));
	T.AssertEquals(1, Hero.AfterRemoval(Hero.Buffs[0]));
}

void Test_ArrayAndStringParametersAreAliases(FUnitTest& T)
{
	auto Hero = SpawnActor(AHero);
	T.AssertEquals("0 b b", Hero.AfterChanges(Hero.Buffs, Hero.Title, Hero.Title));
}

void Forget(AActor& Actor) { Actor = nullptr; }

bool CopiesChangeAlone(AActor Actor)
{
	AActor Passed = Actor;
	Forget(Passed);
	auto Assigned = Actor;
	Assigned = nullptr;
	return Passed == nullptr && Assigned == nullptr && Actor != nullptr;
}

void Test_ACopyOfAHandleParameterCanChange(FUnitTest& T) { T.AssertTrue(CopiesChangeAlone(SpawnActor(AActor))); }

void Take(int First, int Second, int Third) {}

void Test_ArgumentsAreEvaluatedRightToLeft(FUnitTest& T)
{
	auto Hero = SpawnActor(AHero);
	Take(Hero.Note(1), Hero.Note(2), Hero.Note(3));
	T.AssertEquals("321", Hero.Order);
}

int KindOf(TOptional<FBuff> Buff) { return Buff.GetValue().Kind; }
FString TextOf(const TOptional<FString>& Text) { return Text.GetValue(); }
AActor ActorOf(TOptional<AActor> Actor) { return Actor.GetValue(); }
TOptional<FString> Greeting() { return "hello"; }

void Test_AValueConvertsToAnOptional(FUnitTest& T)
{
	auto Hero = SpawnActor(AHero);
	AActor Actor = Hero;
	T.AssertEquals(2, KindOf(Hero.Buffs[2]));
	T.AssertEquals(0, KindOf(FBuff()));
	T.AssertEquals("a", TextOf(Hero.Title));
	T.AssertEquals("hello", TextOf(Greeting()));
	T.AssertTrue(ActorOf(Actor) == Hero);

	TOptional<int> Number = 4;
	Number = Number.GetValue() + 1;
	T.AssertEquals(5, Number.GetValue());
}
