// Declarations that the other script infers its types from.
delegate int FPrice(int Count);
event void FOnOpened(FString By);

namespace Limits
{
	const int MaxDoors = 4;
}

struct FHinge
{
	int Turns = 2;
}

class ADoor : AActor
{
	FOnOpened OnOpened;
	TArray<FHinge> Hinges;
	protected FString Label = "oak";
	FString Trace;

	int Quote(FPrice Price) { return Price.Execute(Hinges.Num()); }
	void Watch(int Step) { OnOpened.AddLambda([Step](FString By) { Trace += f"{Step}"; }); }
}

ADoor MakeDoor()
{
	auto Door = SpawnActor(ADoor);
	Door.Hinges.Add(FHinge());
	return Door;
}

void Listen(ADoor Door) { Door.OnOpened.AddLambda([Door](FString By) { Door.Trace += "a"; }); }
