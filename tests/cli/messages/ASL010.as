//// A statement of its own
void Wait() { []() {}; }

//// An operand
void Wait() { if ([]() {} == nullptr) {} }

//// A copy of a callable local
void Wait() { auto First = []() {}; auto Second = First; }

//// A callable local that is captured with a type
void Wait() { auto Step = []() {}; OnReady.AddLambda([FDone Step]() { Step(); }); }

//// Given to another type
void Wait() { int Count = []() {}; }

//// Given to an event
event void FOnHit();
void Listen(FOnHit& OnHit) { OnHit = []() {}; }

//// Given to an unknown type
void Listen() { OnHovered = []() {}; }

//// A named argument of an unknown function
void Wait() { Later(Then = []() {}); }

//// No parameter takes it
void Take(int Number) {}
void Wait() { Take([]() {}); }

//// A class with no constructor
struct FTask {}
void Wait() { FTask([]() {}); }

//// Two overloads take it
delegate void FDone();
delegate void FFailed();
void Later(FDone Done) {}
void Later(FFailed Failed) {}
void Wait() { Later([]() {}); }

//// A delegate's constructor with more arguments
delegate void FDone();
void Wait(AActor Owner) { Later(FDone(Owner, []() {}, 1)); }

//// An owner that the method does not take
void Listen(AActor Owner) { OnHit.AddLambda(Owner, []() {}); }

//// One argument too many
void Listen() { OnHit.AddLambda([]() {}, 1); }

//// No owner
void Listen() { Done.BindWeakLambda([]() {}); }

//// Binding an event
event void FOnHit();
void Listen(FOnHit& OnHit) { OnHit.BindLambda([]() {}); }

//// Adding to a delegate
delegate void FDone();
void Listen(FDone& Done) { Done.AddLambda([]() {}); }

//// Passed on in a format string
void Show() { auto Step = []() {}; Log(f"{Describe(Step)}"); }

//// In a call that shipping builds drop
void Show(int Count) { Log(Describe([Count]() { Take(Count); })); }

//// A capture as a label
void Pick()
{
    const int Two = Count();
    auto IsTwo = [=](int Number) { switch (Number) { case Two: break; } };
}

//// A closure where an actor is wanted
void Watch(AActor Actor, FName Function) {}
class ADoor : AActor { void Arm(int Count) { Watch([Count]() { Take(Count); }); } }

//// A closure beside a second function's name
void Load(UAssetManager Assets, int Slot) { Assets.LoadPrimaryAsset(Id, Bundles, 0, [Slot] { Take(Slot); }, n"OnCancel"); }

//// An engine function that takes no callback
void Pick(TArray<int> Numbers) { Numbers.Add([]() {}); }

//// [plain] A copy of an object with no default constructor
class Door { Door(int width) {} }
void later(Door door) { schedule([Door door]() { open(door); }); }
void open(const Door@ door) {}

//// [plain] A copy in the copy constructor
class Door { Door(const Door&in other) { [=] { open(other); }(); } }
void open(const Door@ door) {}

//// A lambda that adds to the array of its algorithm
void Prune(TArray<int>& Ages) { Ages.RemoveAll([&Ages](int Age) { Ages.Add(0); return Age > 1; }); }
