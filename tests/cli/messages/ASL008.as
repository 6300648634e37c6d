//// A parameter's type
event void FOnTuned(float Pitch);
void Listen(FOnTuned& OnTuned) { OnTuned.AddLambda([](float32 Pitch) {}); }

//// Parameters left out by a local that is also called
event void FOnMoved(int Row, int Column);
void Listen(FOnMoved& OnMoved)
{
    auto Show = [](int Row) {};
    Show(0);
    OnMoved.AddLambda(Show);
}

//// Too many parameters, in a local
event void FOnHit(int Damage);
void Listen(FOnHit& OnHit)
{
    auto Handle = [](int Damage, bool bFatal) {};
    OnHit.AddLambda(Handle);
}

//// Another result
delegate float32 FScale();
void Set(FScale& Scale) { Scale.BindLambda([]() -> float { return 0.5; }); }

//// No result
delegate float32 FScale();
void Set(FScale& Scale) { Scale.BindLambda([]() {}); }

//// A result that nothing takes
event void FOnHit(int Damage);
void Listen(FOnHit& OnHit) { OnHit.AddLambda([](int Damage) { return Damage; }); }

//// [plain] A funcdef
funcdef void Visit(const string&in name);
Visit@ visitor() { return [](string name) {}; }

//// A comparator with one parameter
void Order(TArray<int>& Ages) { Ages.Sort([](int Age) { return Age > 0; }); }

//// A predicate that returns nothing
void Prune(TArray<int>& Ages) { Ages.RemoveAll([](int Age) {}); }

//// A call with too many arguments
void Greet() { auto Show = [](int Count) {}; Show(1, 2); }
