// What the cases with effects can use in Unreal. Nearly every method and operator here changes something.
delegate void FStep();
event void FSignal();

struct FCounter
{
	int Count = 0;
	void Grow() { Count += 1; }
	int GetNext() property { Count += 2; return Count; }
}

struct FBag
{
	int Count = 0;
	FCounter Inner;
	TArray<int> Marks;
	TMap<int, FCounter> Table;

	void Grow() { Count += 1; }
	int Peek() const { return Count; }
	int Peek() { Count += 2; return Count; }
	FCounter& Access() { return Inner; }
	int GetNext() property { Count += 3; return Count; }
	FCounter& GetPart() property { return Inner; }
	void SetSize(int Size) property { Count += Size; }
	void opAddAssign(int More) { Count += More; }
	int opAdd(int More) { Count += More; return Count; }
	int opMul_r(int Times) { Count += Times; return Count; }
	int opNeg() { Count += 4; return Count; }
	void opPostInc() { Count += 5; }
	int opIndex(int At) { Count += At; return Count; }
	int opCall(int More) { Count += More; return Count; }
	bool opEquals(const FBag& Other) { Count += 6; return Count == Other.Count; }
	int opCmp(const FBag& Other) { Count += 7; return Count - Other.Count; }
}

struct FTicket
{
	int Count = 0;
	int opImplConv() { Count += 1; return Count; }
}

// It changes what it is given.
struct FClip
{
	int Rounds = 0;

	FClip() {}
	FClip(int& Spare) { Spare += 1; }
	void Load(int& Spare) { Spare += 2; }
	void opAddAssign(int& Spare) { Spare += 3; }
	int opAdd(int& Spare) const { Spare += 4; return Spare; }
	int opMul_r(int& Spare) const { Spare += 5; return Spare; }
	int opIndex(int& Spare) const { Spare += 6; return Spare; }
	int opCall(int& Spare) const { Spare += 7; return Spare; }
	int opSub(FBag& Bag) const { Bag.Count += 8; return Bag.Count; }
	int opDiv_r(FBag& Bag) const { Bag.Count += 9; return Bag.Count; }
}

struct FDice
{
	FRandomStream Stream;
	int Roll() const { return Stream.RandRange(1, 1000); }
}

class UPart : UObject { int Count = 0; }

void Bump(int& Value) { Value += 1; }
void Fetch(int&out Value) { Value = 40; }
int Bumped(int& Value) { Value += 1; return Value; }
void Either(FString Text) {}
void Either(int& Value) { Value += 2; }
void Reseat(UPart& Part) { Part = MakePart(Part.Count + 1); }
mixin void Refill(FBag& Bag) { Bag.Count += 10; }
void Run(FStep Step) { Step.Execute(); }
int Distance(int From, int To) { return (From - To) * (From - To); }

FBag MakeBag(int Count) { FBag Bag; Bag.Count = Count; Bag.Table.Add(1, FCounter()); return Bag; }
FTicket MakeTicket(int Count) { FTicket Ticket; Ticket.Count = Count; return Ticket; }
FDice MakeDice(int Seed) { FDice Dice; Dice.Stream = FRandomStream(Seed); return Dice; }
UPart MakePart(int Count) { UPart Part = NewObject(GetTransientPackage(), UPart); Part.Count = Count; return Part; }
FString MakeText(int Count) { FString Text; for (int Index = 0; Index < Count; ++Index) { Text += "a"; } return Text; }
TOptional<int> MakeOptional(int Count) { TOptional<int> Maybe; Maybe.Set(Count); return Maybe; }
TArray<int> MakeInts(int Count) { TArray<int> Ints; Ints.Add(Count); Ints.Add(Count + 1); return Ints; }
TArray<FBag> MakeBags(int Count) { TArray<FBag> Bags; Bags.Add(MakeBag(Count)); Bags.Add(MakeBag(9)); return Bags; }
TMap<int, int> MakeIntMap(int Count) { TMap<int, int> Map; Map.Add(1, Count); Map.Add(2, 9); return Map; }
TMap<int, FBag> MakeBagMap(int Count) { TMap<int, FBag> Map; Map.Add(1, MakeBag(Count)); return Map; }

void Show(int Value) { Log(f"{Value}"); }
void Show(bool Value) { Log(f"{Value}"); }
void Show(FString Text) { Log(Text); }
void Show(FVector Vector) { Log(f"{Vector}"); }
void Show(UPart Part) { Show(Part.Count); }
void Show(FBag Bag) { Log(f"{Bag.Count} {Bag.Inner.Count} {Bag.Marks.Num()} {Bag.Table[1].Count}"); }
void Show(TArray<int> Items) { for (int Index = 0; Index < Items.Num(); ++Index) { Show(Items[Index]); } }
void Show(TArray<FBag> Items) { for (int Index = 0; Index < Items.Num(); ++Index) { Show(Items[Index]); } }
void Show(TArray<FString> Items) { for (int Index = 0; Index < Items.Num(); ++Index) { Show(Items[Index]); } }
void Show(TArray<UPart> Items) { for (int Index = 0; Index < Items.Num(); ++Index) { Show(Items[Index]); } }
void Show(TMap<int, int> Map) { for (auto Pair : Map) { Show(Pair.Value); } }
void Show(TMap<int, FBag> Map) { for (auto Pair : Map) { Show(Pair.Value); } }
