// Code follows every lambda here, so the bodies are joined and only the line hook can place them.
event void FOnPushed(int Force);

class AGate : AActor
{
    FOnPushed Pushed;
    private int Opened = 0;

    void Several(int Weight)
    {
        Step();
        Pushed.AddLambda([Weight](int Force) {
            Step();
            // A comment and a blank line leave no code.

            int Sum = Weight + Step();
            if (Step() > 0)
                Opened += Step();
            for (int Index = Step(); Index < 2; ++Index)
            {
                Sum += Step(); /* A comment that
                spans lines. */
            }
            while (Step() < 0) {}
            Step();
        });
        Step();
        Pushed.AddLambda([](int Force)
        {
	        Step();
            FString Decoy = "/*@asl 1*/"; Step();
            Step();
        });
        Pushed.AddLambda([Weight](int Force) { Step(); });
        Step();
    }

    void Nested(int Weight)
    {
        auto Outer = [Weight]() {
            Step();
            auto Inner = [Weight]() -> int {
                Step();
                auto Innermost = []() {
                    Step();
                };
                Innermost();
                return Step();
            };
            Inner();
            Step();
        };
        Outer();
        Step();
    }

    void Conditional(int Weight)
    {
#if EDITOR
        Pushed.AddLambda([Weight](int Force) {
            Step();
            Step();
        });
        Step();
#endif
        Pushed.AddLambda([Weight](int Force) {
            Step();
#if RELEASE
            Log("Left out, with its markers.");
#else
            Step();
#endif
            Step();
#if TEST
            Step();
#endif
            Step();
        });
        Step();
    }

    void Expanded(TArray<int> Items) const
    {
        auto Visit = [Items]() {
            FString Text = f"{Items.Num()} items" + Step();
            FName Name = n"Gate"; Step();
            for (int Item : Items)
                Step();
            FString Long = """first
                /*@asl 2*/ second""";
            Step();
        };
        Visit();
        Step();
    }
}

namespace Yard
{
    void Free(AGate Gate, int Weight)
    {
        Gate.Pushed.AddLambda([Weight](int Force) {
            Step();
            Step();
        });
        Step();
    } void SharesTheLine() { Step(); }
}

void Run()
{
    AGate Gate = SpawnActor(AGate);
    TArray<int> Items;
    Items.Add(Step());
    Gate.Several(1);
    Gate.Nested(1);
    Gate.Conditional(1);
    Gate.Expanded(Items);
    Yard::Free(Gate, 1);
    Yard::SharesTheLine();
    Gate.Pushed.Broadcast(1);
    Step();
}
