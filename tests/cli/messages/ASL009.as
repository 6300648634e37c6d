//// A format string of several lines
void Show() { Log(f"{[]() {
    return 1;
}()}"); }

//// A default argument
void Wait(FDone Done = []() {}) {}

//// [plain] An anonymous function
void wait() { later(function() { later([]() {}); }); }

//// A destructor
class ADoor { ~ADoor() { OnGone.AddLambda([]() {}); } }

//// A struct
struct FDoor { void Watch() { OnOpened.AddLambda([]() {}); } }

//// `once` in a struct
struct FDoor { void Knock() { auto First = []() once {}; First(); } }

//// An asset
asset Door of UDoorSettings { OnOpened.AddLambda([]() {}); }

//// A default statement
class ADoor : AActor { default OnOpened.AddLambda([]() {}); }

//// A member's initializer
class ADoor : AActor { FDone Done = []() {}; }

//// [plain] A member's initializer
class Door { Done@ done = []() {}; }

//// A global's initializer
const FDone Done = []() {};

//// A constructor
class ADoor : AActor { ADoor() { OnOpened.AddLambda([Count = 0]() { Swing(Count); }); } }

//// [plain] The arguments of the parent's constructor
class Gate : Door { Gate() { super([]() { open(); }); } }

//// A construction script
class ADoor : AActor { void ConstructionScript() { OnOpened.AddLambda([Count = 0]() { Swing(Count); }); } }
