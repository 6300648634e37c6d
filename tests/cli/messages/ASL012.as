//// An `auto` parameter
void Show() { auto Print = [](auto Value) {}; }

//// A default argument of two lines
void Show()
{
    auto Print = [](int Width = 40 +
        2) {};
}

//// A reference result
class ADoor : AActor
{
    int Health;
    void Show() { auto Get = []() -> int& { return Health; }; }
}

//// [plain] Names with no types
void order(array<int>@ all, int k) { all.sort([k](a, b) { return a % k < b % k; }); }

//// A reference where a value is passed
event void FOnHit(int Damage);
void Listen(FOnHit& OnHit) { OnHit.AddLambda([](auto& Damage) {}); }
