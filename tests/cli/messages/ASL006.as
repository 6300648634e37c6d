//// A listed local
void Follow()
{
    auto Pawn = FindPawn();
    OnReady.AddLambda([Pawn]() { Pawn.Jump(); });
}

//// A local that `[=]` takes
void Follow()
{
    auto Pawn = FindPawn();
    OnReady.AddLambda([=]() { Pawn.Jump(); });
}

//// An initializer
void Follow() { OnReady.AddLambda([Pawn = FindPawn()]() { Pawn.Jump(); }); }

//// No local
void Follow() { OnReady.AddLambda([Leader]() { Leader.Jump(); }); }

//// A misspelt local
void Greet(FString Visitor) { OnReady.AddLambda([Visiter]() { Log(Visiter); }); }

//// A type for each condition
void Show()
{
#if EDITOR
    int Size = 1;
#else
    float Size = 1.0;
#endif
    OnReady.AddLambda([Size]() { Resize(Size); });
}

//// After a syntax error
int Broken = ;
void Follow() { OnReady.AddLambda([Leader]() { Leader.Jump(); }); }
