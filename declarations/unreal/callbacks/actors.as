// Actors

event void FActorBeginOverlapSignature(AActor OverlappedActor, AActor OtherActor);
event void FActorEndOverlapSignature(AActor OverlappedActor, AActor OtherActor);
event void FActorHitSignature(AActor SelfActor, AActor OtherActor, FVector NormalImpulse, const FHitResult&in Hit);
event void FActorBeginCursorOverSignature(AActor TouchedActor);
event void FActorOnClickedSignature(AActor TouchedActor, FKey ButtonPressed);
event void FActorDestroyedSignature(AActor DestroyedActor);
event void FActorEndCursorOverSignature(AActor TouchedActor);
event void FActorEndPlaySignature(AActor Actor, EEndPlayReason EndPlayReason);
event void FActorOnInputTouchBeginSignature(ETouchIndex FingerIndex, AActor TouchedActor);
event void FActorOnInputTouchEndSignature(ETouchIndex FingerIndex, AActor TouchedActor);
event void FActorBeginTouchOverSignature(ETouchIndex FingerIndex, AActor TouchedActor);
event void FActorEndTouchOverSignature(ETouchIndex FingerIndex, AActor TouchedActor);
event void FActorOnReleasedSignature(AActor TouchedActor, FKey ButtonReleased);
event void FTakeAnyDamageSignature(AActor DamagedActor, float32 Damage, const UDamageType DamageType,
    AController InstigatedBy, AActor DamageCauser);
event void FTakePointDamageSignature(AActor DamagedActor, float32 Damage, AController InstigatedBy, FVector HitLocation,
    UPrimitiveComponent FHitComponent, FName BoneName, FVector ShotFromDirection, const UDamageType DamageType,
    AActor DamageCauser);

class AActor : UObject
{
    FActorBeginOverlapSignature OnActorBeginOverlap;
    FActorEndOverlapSignature OnActorEndOverlap;
    FActorHitSignature OnActorHit;
    FActorBeginCursorOverSignature OnBeginCursorOver;
    FActorOnClickedSignature OnClicked;
    FActorDestroyedSignature OnDestroyed;
    FActorEndCursorOverSignature OnEndCursorOver;
    FActorEndPlaySignature OnEndPlay;
    FActorOnInputTouchBeginSignature OnInputTouchBegin;
    FActorOnInputTouchEndSignature OnInputTouchEnd;
    FActorBeginTouchOverSignature OnInputTouchEnter;
    FActorEndTouchOverSignature OnInputTouchLeave;
    FActorOnReleasedSignature OnReleased;
    FTakeAnyDamageSignature OnTakeAnyDamage;
    FTakePointDamageSignature OnTakePointDamage;
    FTakeRadialDamageSignature OnTakeRadialDamage;
}

class AStaticMeshActor : AActor {}
class ASkeletalMeshActor : AActor {}
class ATriggerBase : AActor {}
class ATriggerBox : ATriggerBase {}
class ATriggerCapsule : ATriggerBase {}
class ATriggerSphere : ATriggerBase {}
class AVolume : ABrush {}
class ATriggerVolume : AVolume {}

// Pawns and controllers

event void FPawnControllerChangedSignature(APawn Pawn, AController OldController, AController NewController);
event void FPawnRestartedSignature(APawn Pawn);
event void FLandedSignature(const FHitResult&in Hit);
event void FMovementModeChangedSignature(ACharacter Character, EMovementMode PrevMovementMode,
    uint8 PreviousCustomMode);
event void FCharacterMovementUpdatedSignature(float32 DeltaSeconds, FVector OldLocation, FVector OldVelocity);
event void FCharacterReachedApexSignature();
event void FInstigatedAnyDamageSignature(float32 Damage, const UDamageType DamageType, AActor DamagedActor,
    AActor DamageCauser);
event void FOnPossessedPawnChanged(APawn OldPawn, APawn NewPawn);
event void FOnPlayerStatePawnSet(APlayerState Player, APawn NewPawn, APawn OldPawn);
event void FOnUserInputDeviceConnectionChange(EInputDeviceConnectionState NewConnectionState,
    FPlatformUserId PlatformUserId, FInputDeviceId InputDeviceId);
event void FOnPawnControllerChanged(APawn Pawn, AController Controller);
event void FOnUserInputDevicePairingChange(FInputDeviceId InputDeviceId, FPlatformUserId NewUserPlatformId,
    FPlatformUserId OldUserPlatformId);
event void FOnAudioFadeChangeSignature(bool bFadeOut, float32 FadeTime);

class APawn : AActor
{
    FPawnControllerChangedSignature ReceiveControllerChangedDelegate;
    FPawnRestartedSignature ReceiveRestartedDelegate;
}

class ADefaultPawn : APawn {}
class ASpectatorPawn : ADefaultPawn {}

class ACharacter : APawn
{
    UCapsuleComponent CapsuleComponent;
    USkeletalMeshComponent Mesh;
    FLandedSignature LandedDelegate;
    FMovementModeChangedSignature MovementModeChangedDelegate;
    FCharacterMovementUpdatedSignature OnCharacterMovementUpdated;
    FCharacterReachedApexSignature OnReachedJumpApex;
}

class AController : AActor
{
    FInstigatedAnyDamageSignature OnInstigatedAnyDamage;
    FOnPossessedPawnChanged OnPossessedPawnChanged;
}

class APlayerController : AController {}
class APlayerCameraManager : AActor { FOnAudioFadeChangeSignature OnAudioFadeChangeEvent; }
class APlayerState : AActor { FOnPlayerStatePawnSet OnPawnSet; }

class UGameInstance : UObject
{
    FOnUserInputDeviceConnectionChange OnInputDeviceConnectionChange;
    FOnPawnControllerChanged OnPawnControllerChangedDelegates;
    FOnUserInputDevicePairingChange OnUserInputDevicePairingChange;
}
