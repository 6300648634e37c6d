//// One letter off
void Greet(FString Visitor) { OnReady.AddLambda([FString Visiter]() { Log(Visiter); }); }
