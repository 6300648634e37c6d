void Test_Crowded(FUnitTest& T)
{
    int Total = 0;
    TMap<int, int> Scores;
    Scores.Add(1, 10);
    for (auto Pair : Scores)
    {
        auto Add = [Pair, &Total]() {
#if RELEASE
            Total += 1;
#else
            Total += 2;
#endif
            Total += Pair.Value;
        };
        Add();
    }
    TArray<int> Items;
    Items.Add(3);
    Total += Items.FilterByPredicate([](int X) { return X > 1; })
        .CountIf([](int Y) { return Y > 2; });
    Log("counted");
}
