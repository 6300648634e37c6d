//// In the capture list
void Greet(FString Who)
{
    OnReady.AddLambda([
#if EDITOR
        Who
#endif
    ]() { Log(Who); });
}

//// One that needs its own line
void Greet()
{
    OnReady.AddLambda([]() {
#restrict usage allow Doors
    });
}

//// Across the end of the body
void Greet()
{
    OnReady.AddLambda([]() {
#if EDITOR
    });
#endif
}

//// Around the function's head
#if EDITOR
void Greet(FString Who)
#endif
{
    OnReady.AddLambda([]() {});
}

//// Across the call
void Greet()
{
    Later(this,
#if EDITOR
        []() {}
#endif
    );
}

//// Between a loop and its body
void Greet()
{
    OnReady.AddLambda([]() {
        for (FString Who : Visitors)
#if EDITOR
            Log(Who);
#else
            Wave();
#endif
    });
}

//// A function on the line where one with `#if EDITOR` ends
void Greet()
{
    OnReady.AddLambda([]() {
#if EDITOR
        Log("hello");
#endif
    });
} void Leave() {}

//// A brace in each branch
void Greet(int Count)
{
#if RELEASE
    if (Count > 5) {
#else
    if (Count > 0) {
#endif
        OnReady.AddLambda([]() {});
    }
}

//// A local under a condition
void Heal()
{
#if RELEASE
    int Health = 5;
#endif
    OnReady.AddLambda([Health]() { Take(Health); });
}

//// A callable local in each branch
void Greet()
{
#if EDITOR
    auto Say = []() { Log("editor"); };
#else
    auto Say = []() { Log("game"); };
#endif
    Say();
}
