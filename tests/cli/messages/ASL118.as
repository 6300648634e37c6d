//// A misspelt key
UFUNCTION(Meta = (CalbackLifetime = "Once")) void After(UObject Object, FName Function) {}
void Wait() { After([] { Show(); }); }

//// A misspelt value
UFUNCTION(Meta = (CallbackLifetime = "Onse")) void After(UObject Object, FName Function) {}
void Wait() { After([] { Show(); }); }

//// No such parameter
UFUNCTION(Meta = (CallbackLifetime = "Once", CallbackRepeatsIf = "bLoop")) void After(UObject Object, FName Function, bool bLooping) {}
void Wait() { After([] { Show(); }, false); }

//// Repeating without `Once`
UFUNCTION(Meta = (CallbackRepeatsIf = "bLooping")) void After(UObject Object, FName Function, bool bLooping) {}
void Wait() { After([] { Show(); }, false); }

//// A misspelt placeholder
UFUNCTION(Meta = (CallbackAliveWhile = "IsScheduled({objet})")) void After(UObject Object, FName Function) {}
void Wait() { After([] { Show(); }); }

//// An expression with a syntax error
UFUNCTION(Meta = (CallbackAliveWhile = "IsScheduled({object}")) void After(UObject Object, FName Function) {}
void Wait() { After([] { Show(); }); }

//// No receiver
UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced")) void BindUpdate(int Slot, UObject Object, FName Function) {}
void Wait(int Slot) { BindUpdate(Slot, [] { Show(); }); }
