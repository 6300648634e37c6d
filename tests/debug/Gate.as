event void FOnHit(int Damage);

class AGate : AActor
{
    FOnHit OnHit;
    TArray<int> Scores;
    int Total = 0;

    void Arm(int Bonus)
    {
        int Count = 0;
        OnHit.AddLambda([&Count, &Bonus](int Damage) {
            Count += 1;
            auto Twice = [&Count](int Amount) {
                int Doubled = Amount * 2;
                return Doubled + Count;
            };
            Total += Twice(Damage) + Bonus;
            Scores.Add(Total);
        });
        Bonus += 10;
        OnHit.Broadcast(3);
        Scores.RemoveAll([Bonus](int Score) {
            bool bIsLow = Score < Bonus;
            return bIsLow;
        });
        Log("armed");
    }
}

void Start()
{
    AGate Gate = SpawnActor(AGate);
    GetCurrentWorld().Kept = Gate;
    Gate.Arm(5);
}

void Hit()
{
    Cast<AGate>(GetCurrentWorld().Kept).OnHit.Broadcast(4);
}
