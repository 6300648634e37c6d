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
