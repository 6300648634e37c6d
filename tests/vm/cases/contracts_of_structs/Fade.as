// A contract on a struct holds only while no script copies that member.
delegate void FFadeEvent();

struct FFade
{
	FFadeEvent Update;
	FFadeEvent Finished;

	void BindUpdate(UObject Object, FName Function) { Update.BindUFunction(Object, Function); }
	void BindFinished(UObject Object, FName Function) { Finished.BindUFunction(Object, Function); }

	void Play()
	{
		Update.ExecuteIfBound();
		Finished.ExecuteIfBound();
	}
}

class ALamp : AActor
{
	private FFade Dimming;
	FFade Flicker;
	FFade Saved;
	int Sum = 0;

	void Dim(int Value)
	{
		Dimming.BindUpdate([Value] { Sum += Value; });
		Dimming.BindFinished([Value] { Sum += Value * 1000; });
	}

	void Play() { Dimming.Play(); }
	void Shake(int Value) { Flicker.BindUpdate([Value] { Sum += Value; }); }
	void Save() { Saved = Flicker; }
}

void Test_OnlyTheLastIsKept(FUnitTest& T)
{
	auto Lamp = SpawnActor(ALamp);
	for (int Value = 1; Value <= 200; ++Value)
		Lamp.Dim(Value);
	System::CollectGarbage();
	T.AssertTrue(Test::LiveObjects() < 25);
	Lamp.Play();
	T.AssertEquals(200200, Lamp.Sum);
}

void Test_ACopyKeepsItsCallback(FUnitTest& T)
{
	auto Lamp = SpawnActor(ALamp);
	Lamp.Shake(7);
	Lamp.Save();
	for (int Round = 0; Round < 200; ++Round)
		Lamp.Shake(0);
	System::CollectGarbage();
	Lamp.Saved.Play();
	T.AssertEquals(7, Lamp.Sum);
}
