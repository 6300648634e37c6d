// What scripts read most from actors, pawns and controllers. Their events are in ../callbacks.

class AActor : UObject
{
    TArray<FName> Tags, Layers;
    float32 InitialLifeSpan, CustomTimeDilation;
    APawn Instigator;
    USceneComponent RootComponent;

    AActor GetOwner() const property;
    AActor GetAttachParentActor() const property;
    ULevel GetLevel() const property;
    UGameInstance GetGameInstance() const property;
    float32 GetLifeSpan() const property;
    FVector GetVelocity() const property;
    FVector GetActorLocation() const property;
    FVector GetActorScale3D() const property;
    FVector GetActorForwardVector() const property;
    FVector GetActorRightVector() const property;
    FVector GetActorUpVector() const property;
    FRotator GetActorRotation() const property;
    FQuat GetActorQuat() const property;
    FTransform GetActorTransform() const property;
    bool ActorHasTag(FName Tag) const;
    float32 GetDistanceTo(const AActor OtherActor) const;
    float32 GetHorizontalDistanceTo(const AActor OtherActor) const;
    float32 GetSquaredDistanceTo(const AActor OtherActor) const;
    FVector GetActorRelativeLocation() const property;
    FRotator GetActorRelativeRotation() const property;
    FTransform GetActorRelativeTransform() const property;
    float32 GetGameTimeSinceCreation() const property;
    AActor GetParentActor() const property;
    AController GetInstigatorController() const property;
    bool HasAuthority() const;
    bool IsOverlappingActor(const AActor Other) const;
    bool IsActorBeingDestroyed() const;
    bool IsActorTickEnabled() const;
    FString GetActorNameOrLabel() const property;
}

class AStaticMeshActor : AActor { UStaticMeshComponent StaticMeshComponent; }
class ASkeletalMeshActor : AActor { USkeletalMeshComponent SkeletalMeshComponent; }
class ABrush : AActor { UBrushComponent BrushComponent; }

class ALevelSequenceActor : AActor
{
    ULevelSequence GetSequence() const property;
    ULevelSequencePlayer GetSequencePlayer() const property;
}

class APawn : AActor
{
    APlayerState PlayerState;

    AController GetController() const property;
    FRotator GetControlRotation() const property;
    UPawnMovementComponent GetMovementComponent() const property;
    FRotator GetBaseAimRotation() const property;
    bool IsLocallyControlled() const;
    bool IsPlayerControlled() const;
}

class ACharacter : APawn
{
    UCharacterMovementComponent CharacterMovement;

    bool CanJump() const;
}

class AController : AActor
{
    APlayerState PlayerState;

    APawn GetControlledPawn() const property;
    FRotator GetControlRotation() const property;
    FRotator GetDesiredRotation() const property;
    AActor GetViewTarget() const property;
    bool IsLocalController() const;
    bool IsLocalPlayerController() const;
}

class APlayerController : AController
{
    APlayerCameraManager PlayerCameraManager;

    AHUD GetHUD() const property;
    ULocalPlayer GetLocalPlayer() const property;
}

class AAIController : AController
{
    UBlackboardComponent Blackboard;
    UBrainComponent BrainComponent;
    UAIPerceptionComponent PerceptionComponent;

    AActor GetFocusActor() const property;
    UPathFollowingComponent GetPathFollowingComponent() const property;
    EPathFollowingStatus GetMoveStatus() const property;
    EPathFollowingRequestResult MoveToActor(AActor Goal, float32 AcceptanceRadius = -1, bool bStopOnOverlap = true,
        bool bUsePathfinding = true, bool bCanStrafe = true, TSubclassOf<UNavigationQueryFilter> FilterClass = nullptr,
        bool bAllowPartialPath = true);
    EPathFollowingRequestResult MoveToLocation(const FVector& Dest, float32 AcceptanceRadius = -1,
        bool bStopOnOverlap = true, bool bUsePathfinding = true, bool bProjectDestinationToNavigation = false,
        bool bCanStrafe = true, TSubclassOf<UNavigationQueryFilter> FilterClass = nullptr,
        bool bAllowPartialPath = true);
}

class APlayerState : AActor
{
    APawn GetPawn() const property;
    APlayerController GetPlayerController() const property;
    FString GetPlayerName() const property;
    int GetPlayerId() const property;
    float32 GetScore() const property;
}

class APlayerCameraManager : AActor
{
    FVector GetCameraLocation() const property;
    FRotator GetCameraRotation() const property;
    float32 GetFOVAngle() const property;
}

class AHUD : AActor
{
    APlayerController PlayerOwner;

    APlayerController GetOwningPlayerController() const property;
    APawn GetOwningPawn() const property;
}

class AGameStateBase : AActor
{
    TArray<APlayerState> PlayerArray;

    float64 GetServerWorldTimeSeconds() const property;
}

class AGameState : AGameStateBase {}
class AGameModeBase : AActor {}
class AGameMode : AGameModeBase {}
