// The recipes of the release's guide.

class UInventoryWidget : UUserWidget
{
    TArray<UButton> Slots;

    void BindSlots()
    {
        for (int Index = 0; Index < Slots.Num(); ++Index)
            Slots[Index].OnClicked.AddLambda([Index]() { Equip(Index); });
    }

    private void Equip(int Index) {}
}

class AGrenade : AActor
{
    void Arm(float Fuse)
    {
        System::SetTimer([ThrownFrom = ActorLocation] {
            Explode(ThrownFrom);
        }, Fuse, false);
    }
}

class UShopWidget : UUserWidget
{
    UPanelWidget List;

    void Refresh(const TArray<FName>& Wares)
    {
        List.ClearChildren();
        for (FName Ware : Wares)
        {
            UButton Button = NewObject(this, UButton);
            Button.OnClicked.AddLambda([Ware, Button] { Buy(Ware); Button.SetIsEnabled(false); });
            List.AddChild(Button);
        }
    }
}

class AGate : AActor
{
    FTimerHandle Closing;

    void Open(float Speed)
    {
        System::ClearAndInvalidateTimerHandle(Closing);
        Closing = System::SetTimer([Speed] { Close(Speed); }, 5.0, false);
    }
}

class USearchWidget : UUserWidget
{
    void OnTyped(FString Text) { System::SetTimer([Text] latest { Search(Text); }, 0.3, false); }
}

class UBurnAbility : UGameplayAbility
{
    void Ignite(int Damage) { System::SetTimer([Damage] latest { Hurt(Damage); }, 1.0, true); }
}

class AHero : APawn
{
    TArray<UInputAction> SlotActions;

    void BindSlots(UEnhancedInputComponent Input)
    {
        for (int Slot = 0; Slot < SlotActions.Num(); ++Slot)
            Input.BindAction(SlotActions[Slot], ETriggerEvent::Started, [Slot] { Equip(Slot); });
    }
}

class AStatue : AActor
{
    void Dress(TSoftObjectPtr<UStaticMesh> Mesh, int Part)
    {
        Mesh.LoadAsync([Part](UObject Loaded) once { Attach(Part, Loaded); });
    }
}

class ATorch : AActor
{
    void Ignite()
    {
        int Fuel = 5;
        FTimerHandle Timer = System::SetTimer([&Fuel, &Timer] {
            Fuel -= 1;
            if (Fuel == 0)
                System::ClearAndInvalidateTimerHandle(Timer);
        }, 1.0, true);
    }
}

class UConfirmWidget : UUserWidget
{
    void AskBoth(UButton Left, UButton Right)
    {
        int Missing = 2;
        auto Confirm = [&Missing] {
            Missing -= 1;
            if (Missing == 0)
                RemoveFromParent();
        };
        Left.OnClicked.AddLambda([Confirm]() once { Confirm(); });
        Right.OnClicked.AddLambda([Confirm]() once { Confirm(); });
    }
}

class ATurret : AActor
{
    TArray<AActor> Seen;

    AActor PickTarget(float Range)
    {
        Seen.RemoveAll([](auto Actor) { return !IsValid(Actor); });
        return Seen
            .FilterByPredicate([Range](auto Actor) { return GetDistanceTo(Actor) < Range; })
            .MinElementBy([](auto Actor) { return (Actor.ActorLocation - ActorLocation).Size(); });
    }
}

int CountParts(USceneComponent Root)
{
    int Count = 0;
    auto Visit = [&](USceneComponent Part) {
        Count += 1;
        for (int Index = 0; Index < Part.GetNumChildrenComponents(); ++Index)
            Visit(Part.GetChildComponent(Index));
    };
    Visit(Root);
    return Count;
}

delegate bool FActorFilter(AActor Actor);

class ARadar : AActor
{
    FActorFilter Filter;

    void Limit(float Range) { Filter = [Range](AActor Actor) { return GetDistanceTo(Actor) < Range; }; }
}

event void FOnScored(int Points);

class AScoreboard : AActor
{
    FOnScored OnScored;
}

class ABonusZone : AActor
{
    private UObject Subscription;
    private int Bonus = 0;

    void Enter(AScoreboard Board, int Factor)
    {
        Subscription = Board.OnScored.AddLambda([Factor](int Points) { Bonus += Points * Factor; });
    }

    void Leave(AScoreboard Board)
    {
        Board.OnScored.RemoveLambda(Subscription);
        Subscription = nullptr;
    }
}
