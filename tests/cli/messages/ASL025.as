//// An event
event void FOnRung() owning;

//// Inside a class
class ABell : AActor { delegate void FStep() owning; }

//// A parameter with no name
delegate void FStep(int) owning;

//// A directive
delegate void FStep(
#if EDITOR
    int Frame
#endif
) owning;

//// A default argument of several lines
delegate void FStep(int Frame = 1 +
    2) owning;

//// Offered to Blueprints
delegate void FStep() owning;
class AQueue : AActor { UFUNCTION(BlueprintCallable) void Then(FStep Step) {} }

//// [plain] A funcdef
funcdef void Step() owning;
