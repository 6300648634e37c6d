// Only lambdas and punctuation follow each lambda here, so the bodies keep their lines on any compiler.
event void FOnPushed(int Force);
event void FOnPulled();

class AGate : AActor
{
    FOnPushed Pushed;
    FOnPulled Pulled;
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
                Sum += Step();
            }
            Step();
        });
        Pushed.AddLambda([](int Force)
        {
            Step();
            Step();
        });
        Pushed.AddLambda([Weight](int Force) { Step(); });
    }

    void Nested(int Weight)
    {
        if (Step() > 0)
        {
            Pushed.AddLambda([Weight](int Force) {
                Step();
                Pulled.AddLambda([Weight]() {
                    Step();
                    Step();
                });
            });
        }
    }

#if EDITOR
    void Conditional(int Weight)
    {
        Pushed.AddLambda([Weight](int Force) {
            Step();
#if RELEASE
            Log("Left out.");
#else
            Step();
#endif
            Step();
        });
    }
#endif
}

void Free(AGate Gate, int Weight)
{
    Step();
    Gate.Pushed.AddLambda([Weight](int Force) {
        Step();
        Step();
    });
}

void Run()
{
    AGate Gate = SpawnActor(AGate);
    Gate.Several(Step());
    Gate.Nested(1);
#if EDITOR
    Gate.Conditional(1);
#endif
    Free(Gate, 1);
    Gate.Pushed.Broadcast(1);
    Gate.Pulled.Broadcast();
    Step();
}
