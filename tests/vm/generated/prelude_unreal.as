event void FOnFired(int Round);

void Trace(int Tag, int Value) { Log(f"{Tag}={Value}"); }
int Noted(int Value) { Trace(0, Value); return Value; }

TArray<int> Items()
{
	TArray<int> Result;
	Result.Add(5);
	Result.Add(8);
	return Result;
}

// The items again. It is an actor, as a collection may run while an algorithm does.
class AShelf : AActor {
	TSet<int> Set;
	TMap<int, bool> Map;
}

AShelf Shelf()
{
	auto Result = SpawnActor(AShelf);
	for (int Item : Items())
	{
		Result.Set.Add(Item);
		Result.Map.Add(Item, true);
	}
	return Result;
}

int Total(const TArray<int>& Values) { return Values[0] + Values[1]; }

class UPort : UObject {
	FOnFired Fired;
}

// An event calls its handlers in no fixed order, so each handler gets an event of its own.
class AHub : AActor {
	TArray<UPort> Ports;

	UPort Open()
	{
		UPort Port = NewObject(this, UPort);
		Ports.Add(Port);
		return Port;
	}

	void Fire(int Round)
	{
		System::CollectGarbage();
		int Count = Ports.Num();
		for (int Index = 0; Index < Count; ++Index)
			Ports[Index].Fired.Broadcast(Round);
	}
}
