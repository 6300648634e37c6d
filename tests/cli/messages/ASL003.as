//// A parameter
void Greet(FString Who) { OnReady.AddLambda([]() { Log(Who); }); }

//// Through two lambdas
void Greet(FString Who)
{
    OnReady.AddLambda([]() {
        OnSeen.AddLambda([this]() { Log(Who); });
    });
}

//// The list misspells it
void Greet(FString Visitor) { OnReady.AddLambda([FString Visiter]() { Log(Visitor); }); }
