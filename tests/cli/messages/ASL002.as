//// The call is not closed
void Greet()
{
    OnReady.AddLambda([]() { Log("hello"); }
}

//// The body is not closed
void Greet()
{
    OnReady.AddLambda([]() {
        Log("hello");
}

//// A token is missing in the body
void Greet() { OnReady.AddLambda([]() { Log("hello") }); }

//// Another error in the body
void Greet() { OnReady.AddLambda([]() { Log(1 + ); }); }

//// An error in the head
void Greet() { OnReady.AddLambda([](int $ Count) { Log("hello"); }); }

//// There is no body
void Greet(int Count) { SetTimer([Count](), 1.0); }

//// An error in the statement around it
void Greet() { SetTimer([]() { Log("hello"); }, 1.0 + ); }

//// The line before is half typed
void Greet()
{
    Print(
    OnReady.AddLambda([]() { Log("hello"); });
}

//// The function is not closed
void Greet()
{
    OnReady.AddLambda([]() { Log("hello"); });

//// A later function is not closed
class ADoor : AActor
{
    void Greet() { OnReady.AddLambda([]() { Log("hello"); }); }

    void Open()
    {
        if (bLocked) {
    }
}

//// [plain] A syntax error turns it into something else
Step@ adder(int amount)
{
    enum E {
    return [amount](int value) { return value + amount; };
}

//// The end of the file may hold another
void Greet() { OnReady.AddLambda([] {}); }
void Leave() { [Who] {

//// An error elsewhere may hide another
void Greet() { OnReady.AddLambda([] {}); return , Items[] {};
if (bReady) [}

//// A brace too many ends the class early
class ADoor : AActor
{
    void Open()
    {
        if (bLocked)
            return;
        }
    }

    void Greet() { OnReady.AddLambda([]() { Log("hello"); }); }
}

//// The class is not closed
class ADoor : AActor
{
    void Greet() { OnReady.AddLambda([]() { Log("hello"); }); }

//// An arrow function
event void FOnHit(int Damage);
void Watch(FOnHit& OnHit) { OnHit.AddLambda((int Damage) => { Log(f"{Damage}"); }); }

//// An arrow before a member
class ADoor : AActor { int Knocks; void Knock() { [this] { this->Knocks += 1; }(); } }

//// A copy of this
class ADoor : AActor { int Knocks; void Knock() { [*this] { Knocks += 1; }(); } }
