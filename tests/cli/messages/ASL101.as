//// In a free function
void Greet(FString Who) { OnReady.AddLambda([Who]() {}); }

//// With an initializer
void Greet() { OnReady.AddLambda([Count = 1]() {}); }

//// The last one in a method
class ADoor : AActor { void Greet(FString Who) { OnReady.AddLambda([Who]() {}); } }

//// A default that captures nothing
class ADoor : AActor { void Watch() { OnDestroyed.AddLambda([=] { Swing(); }); } }
