// The kinds of function that can hold a lambda.
event void FOnFired();
delegate int FCount();

class AHub : AActor
{
	FOnFired OnFired;
	FCount Count;
	int Total = 0;
}

class AParent : AActor
{
	FOnFired OnFired;
	int Total = 0;

	void Bind(int Step) { OnFired.AddLambda([Step]() { Total += Step; }); }
	void BindPlain() { OnFired.AddLambda([]() { Total += 1; }); }
	void Bind(FString Word) { OnFired.AddLambda([Word]() { Total += Word.Len() * 1000; }); }
}

// Methods are virtual, so a lifted function here must not have the name of one there.
class AChild : AParent
{
	void Bind(int Step) override
	{
		Super::Bind(Step);
		OnFired.AddLambda([Step]() { Total += Step * 10; });
	}

	void BindPlain() override
	{
		Super::BindPlain();
		OnFired.AddLambda([]() { Total += 100; });
	}
}

class AViewer : AActor
{
	private int Secret = 3;

	int Which() { return 1; }
	int Which() const { return 2; }

	void Bind(AHub Hub, int Step) const
	{
		Hub.OnFired.AddLambda([Hub, Step]() { Step += 1; Hub.Total += Step * Secret * this.Which(); });
	}

	void BindPlain(AHub Hub) const
	{
		Hub.OnFired.AddLambda([]() { Log("seen"); });
		Hub.Count.BindLambda([]() { return Secret + this.Which(); });
	}

	void BindWhile(AHub Hub, const AActor Guard) const
	{
		Hub.OnFired.AddWeakLambda(Guard, [Hub]() { Hub.Total += Secret; });
	}

	int Call() const
	{
		auto Get = []() { return this.Which(); };
		Get();
		return Get();
	}
}

class ABuilt : AActor
{
	FOnFired OnFired;
	int Total = 0;

	ABuilt()
	{
		OnFired.AddLambda([]() {
			int Step = 5;
			OnFired.AddLambda([Step]() once { Total += Step; });
		});
	}
}

mixin void Bump(AHub Hub, int Step)
{
	Hub.OnFired.AddLambda([=]() { Hub.Total += Step; });
}

const int Bonus = 1;

namespace Outer
{
	const int Bonus = 20;

	struct FAmount
	{
		int Value = 300;
	}

	delegate int FMeasure();

	FAmount MakeAmount() { return FAmount(); }
	int Measure(FMeasure Measurer) { return Measurer.Execute(); }

	namespace Inner
	{
		void Bind(AHub Hub)
		{
			FAmount Amount;
			Hub.OnFired.AddLambda([Hub, Amount]() { Hub.Total += Bonus + ::Bonus + Amount.Value; });
		}

		class AInside : AActor
		{
			UObject Handle;

			void Bind(AHub Hub) { Handle = Hub.OnFired.AddLambda([Hub]() { Hub.Total += Bonus; }); }
			void Unbind(AHub Hub) { Hub.OnFired.RemoveLambda(Handle); }
			int Ask(int Answer) { return Measure([Answer]() { return Answer; }); }
		}
	}
}

void Test_SubclassesAndOverloads(FUnitTest& T)
{
	auto Child = SpawnActor(AChild);
	Child.Bind(2);
	Child.Bind("abc");
	Child.BindPlain();
	System::CollectGarbage();
	Child.OnFired.Broadcast();
	T.AssertEquals(3123, Child.Total);
}

void Test_ConstMethods(FUnitTest& T)
{
	auto Hub = SpawnActor(AHub);
	auto Viewer = SpawnActor(AViewer);
	auto Guard = SpawnActor(AHub);
	Viewer.Bind(Hub, 9);
	Viewer.BindPlain(Hub);
	Viewer.BindWhile(Hub, Guard);
	System::CollectGarbage();
	Hub.OnFired.Broadcast();
	T.AssertEquals(63, Hub.Total);
	T.AssertEquals(5, Hub.Count.Execute());
	T.AssertEquals(2, Viewer.Call());

	Viewer.DestroyActor();
	Hub.OnFired.Broadcast();
	T.AssertEquals(63, Hub.Total);
}

void Test_ConstructorWithNoCaptures(FUnitTest& T)
{
	auto Built = SpawnActor(ABuilt);
	Built.OnFired.Broadcast();
	Built.OnFired.Broadcast();
	T.AssertEquals(5, Built.Total);
}

void Test_MixinFunction(FUnitTest& T)
{
	auto Hub = SpawnActor(AHub);
	Hub.Bump(4);
	System::CollectGarbage();
	Hub.OnFired.Broadcast();
	T.AssertEquals(4, Hub.Total);
}

void Test_Namespaces(FUnitTest& T)
{
	auto Hub = SpawnActor(AHub);
	auto Inside = SpawnActor(Outer::Inner::AInside);
	Outer::Inner::Bind(Hub);
	Inside.Bind(Hub);
	System::CollectGarbage();
	Hub.OnFired.Broadcast();
	T.AssertEquals(341, Hub.Total);
	Inside.Unbind(Hub);
	Hub.OnFired.Broadcast();
	T.AssertEquals(662, Hub.Total);
	T.AssertEquals(8, Inside.Ask(8));
}

void Test_TypesFromAnotherNamespace(FUnitTest& T)
{
	auto Amount = Outer::MakeAmount();
	T.AssertEquals(300, Outer::Measure([Amount]() { return Amount.Value; }));
}
