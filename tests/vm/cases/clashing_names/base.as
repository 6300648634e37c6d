// The names that `asl eject` would like to give are all taken, in this script or in another.
event void FOnTolled();

int HandleKnocked() { return 1000; }

class ABase : AActor
{
	FOnTolled OnRung;
	FOnTolled OnKnocked;
	FOnTolled OnTapped;
	FOnTolled OnPushed;
	FString Trace;
	int Items = 0;
	int Index = 0;

	void HandlePushed() { Trace += "named "; }

	void Listen(int Step)
	{
		OnRung.AddLambda([] { Trace += "base "; });
		OnKnocked.AddLambda([] { Trace += "knocked "; });
		OnTapped.AddLambda([Step] { Trace += f"tapped{Step} "; });
	}

	int Area()
	{
		auto Grow = [](int X) { return X * 2; };
		return Grow(1);
	}
}
