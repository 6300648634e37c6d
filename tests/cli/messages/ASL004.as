//// The same entry twice
void Greet(FString Who) { OnReady.AddLambda([Who, Who]() { Log(Who); }); }

//// Entries that differ
void Greet(FString Who) { OnReady.AddLambda([Who, Who = "you"]() { Log(Who); }); }

//// Two defaults
void Greet(FString Who) { OnReady.AddLambda([=, =]() { Log(Who); }); }

//// Also a parameter
void Greet(FString Who) { OnReady.AddLambda([Who](FString Who) { Log(Who); }); }
