// Each form of the release's language reference.

event void FOnHit(int Damage);
delegate void FDone();
delegate int FRate(int Level);

class UClock : UObject
{
    FOnHit OnHit;

    void Later(UObject Object, FName Function, float Seconds) {}
    void Visit(FRate Rate) { Rate.Execute(1); }
}

class AForms : AActor
{
    FOnHit OnHit;
    FDone Done;
    FRate Rate;
    UObject Handle;
    int Total;

    void Captures(int Count, FString Label)
    {
        int Shared = 0;
        OnHit.AddLambda([int Count, FString Label](int Damage) { Log(f"{Label} {Count}"); });
        OnHit.AddLambda([Count, Label](int Damage) { Log(f"{Label} {Count}"); });
        OnHit.AddLambda([=](int Damage) { Total += Count; });
        OnHit.AddLambda([Start = ActorLocation, FVector End = ActorLocation] { ActorLocation = Start + End; });
        OnHit.AddLambda([this] { Total = 0; });
        OnHit.AddLambda([&Shared] { Shared += 1; });
        OnHit.AddLambda([int& Shared] { Shared += 1; });
        OnHit.AddLambda([&] { Shared += 1; });
        OnHit.AddLambda([=, &Shared] { Shared += Count; });
        OnHit.AddLambda([&, Count] { Shared += Count; });
    }

    void Heads(int Count)
    {
        OnHit.AddLambda([Count](auto Damage) once { Total += Count * Damage; });
        OnHit.AddLambda([Count]() latest { Total += Count; });
        OnHit.AddLambda([Count](auto) mutable { Count += 1; });
        Rate.BindLambda([Count](int Level) -> int { return Count * Level; });
        OnHit.AddLambda([ /* white space and comments */ Count ] ( int Damage ) {
#if EDITOR
            Log("hit");
#endif
            Done.BindLambda([Count, Damage] { Total = Count + Damage; });
        });
    }

    void Binders(UClock Clock, int Count)
    {
        OnHit.AddFakeLambda([Count] { Total = Count; });
        Done.BindFakeLambda([Count] { Total = Count; });
        OnHit.AddWeakLambda(Clock, [Count] { Total = Count; });
        Done.BindWeakLambda(Clock, [Count] { Total = Count; });
        OnHit.AddUFunction(this, [Count] { Total = Count; });
        Done.BindUFunction(Clock, [Count] { Total = Count; });
    }

    void Pairs(UClock Clock, int Count)
    {
        Clock.Later([Count]() { Total = Count; }, 1.0);
        Clock.Later(this, [Count]() { Total = Count; }, 1.0);
        Clock.Later(Clock, [Count]() { Total = Count; }, 1.0);
    }

    FDone Delegates(UClock Clock, int Count)
    {
        Done = FDone([Count] { Total = Count; });
        Done = FDone::CreateLambda([Count] { Total = Count; });
        Done = FDone::CreateWeakLambda(Clock, [Count] { Total = Count; });
        Done = [Count] { Total = Count; };
        FDone Local = [Count] { Total = Count; };
        Clock.Visit([Count](int Level) { return Count + Level; });
        return [Count] { Total = Count; };
    }

    UObject Handles(int Count)
    {
        UObject Local = OnHit.AddLambda([Count] { Total = Count; });
        OnHit.RemoveLambda(Local);
        Handle = OnHit.AddLambda([Count] { Total = Count; });
        return OnHit.AddLambda([Count] { Total = Count; });
    }

    void Algorithms(TArray<int>& Items, int Limit)
    {
        bool bAny = Items.ContainsByPredicate([Limit](int Item) { return Item > Limit; });
        bool bAll = Items.AllOf([Limit](int Item) { return Item > Limit; });
        int Count = Items.CountIf([Limit](int Item) { return Item > Limit; });
        int Index = Items.IndexOfByPredicate([Limit](int Item) { return Item > Limit; });
        TOptional<int> Found = Items.FindByPredicate([Limit](int Item) { return Item > Limit; });
        TOptional<int> Least = Items.MinElementBy([](auto Item) { return Item; });
        TOptional<int> Most = Items.MaxElementBy([](auto Item) { return Item; });
        TArray<int> Large = Items.FilterByPredicate([Limit](int Item) { return Item > Limit; });
        TArray<bool> Flags = Items.Transform([Limit](int Item) { return Item > Limit; });
        Items.RemoveAll([Limit](int Item) { return Item > Limit; });
        Items.RemoveAllSwap([Limit](int Item) { return Item > Limit; });
        Items.Sort([](int Left, int Right) { return Left < Right; });
        Items.StableSort([](int Left, int Right) { return Left < Right; });
        Items.SortBy([](int Item) { return -Item; });
    }

    int Locals(int Count) const
    {
        auto Factorial = [&](int Value) -> int { return Value < 2 ? 1 : Value * Factorial(Value - 1); };
        auto Add = [Count](int Value = 1) { return Count + Value; };
        return Factorial(3) + Add() + [Count](int Value) { return Count * Value; }(2);
    }
}

struct FTally
{
    int Sum;

    int Doubled() const { return [] { return Sum * 2; }(); }
}

namespace Forms
{
    void Free(UClock Clock, int Count) { Clock.OnHit.AddLambda([Count] { Log(f"{Count}"); }); }
}

mixin void Watch(UClock Self, int Count) { Self.OnHit.AddLambda([Count] { Log(f"{Count}"); }); }
