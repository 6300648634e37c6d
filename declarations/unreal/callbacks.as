// The callbacks of a stock Unreal 5: the functions that take one, the common events, and their signatures.
// asl reads this for types, and never compiles it. An `F...` type that is not declared is a delegate whose signature
// is unknown, or is not the same in every engine.

// Timers

delegate void FTimerDynamicDelegate();

namespace System
{
    // Later engines have `bMaxOncePerFrame`, and a port has the shortest form.
    UFUNCTION(Meta = (DelegateBindType = "FTimerDynamicDelegate",
        CallbackIsTimer = "true", CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping",
        CallbackAliveWhile = "::System::TimerExists({object}, {function}.ToString())"))
    FTimerHandle SetTimer(UObject Object, FName FunctionName, float32 Time, bool bLooping,
        bool bMaxOncePerFrame = false, float32 InitialStartDelay = 0, float32 InitialStartDelayVariance = 0);
    UFUNCTION(Meta = (DelegateBindType = "FTimerDynamicDelegate",
        CallbackIsTimer = "true", CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping",
        CallbackAliveWhile = "::System::TimerExists({object}, {function}.ToString())"))
    FTimerHandle SetTimer(UObject Object, FName FunctionName, float32 Time, bool bLooping,
        float32 InitialStartDelay = 0, float32 InitialStartDelayVariance = 0);
    UFUNCTION(Meta = (DelegateBindType = "FTimerDynamicDelegate",
        CallbackIsTimer = "true", CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping",
        CallbackAliveWhile = "::System::TimerExists({object}, {function}.ToString())"))
    FTimerHandle SetTimer(const UObject Object, const FName& FunctionName, float32 Time, bool bLooping = false);
    UFUNCTION(Meta = (CallbackIsTimer = "true", CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping",
        CallbackAliveWhile = "::System::TimerExists({object}, {function}.ToString())"))
    FTimerHandle SetTimerDelegate(FTimerDynamicDelegate Delegate, float32 Time, bool bLooping,
        bool bMaxOncePerFrame = false, float32 InitialStartDelay = 0, float32 InitialStartDelayVariance = 0);
    UFUNCTION(Meta = (CallbackIsTimer = "true", CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping",
        CallbackAliveWhile = "::System::TimerExists({object}, {function}.ToString())"))
    FTimerHandle SetTimerDelegate(FTimerDynamicDelegate Delegate, float32 Time, bool bLooping,
        float32 InitialStartDelay = 0, float32 InitialStartDelayVariance = 0);
    UFUNCTION(Meta = (CallbackIsTimer = "true", CallbackLifetime = "Once",
        CallbackAliveWhile = "::System::TimerExists({object}, {function}.ToString())"))
    FTimerHandle SetTimerForNextTickDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());

    void ClearTimerDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    float32 GetTimerElapsedTimeDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    float32 GetTimerRemainingTimeDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    bool IsTimerActiveDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    bool IsTimerPausedDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    void PauseTimerDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    bool TimerExistsDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    void UnPauseTimerDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());

    // These name the function with a string, so they take no lambda.
    void ClearTimer(UObject Object, FString FunctionName);
    float32 GetTimerElapsedTime(UObject Object, FString FunctionName);
    float32 GetTimerRemainingTime(UObject Object, FString FunctionName);
    bool IsTimerActive(UObject Object, FString FunctionName);
    bool IsTimerPaused(UObject Object, FString FunctionName);
    void PauseTimer(UObject Object, FString FunctionName);
    FTimerHandle SetTimerForNextTick(UObject Object, FString FunctionName);
    bool TimerExists(UObject Object, FString FunctionName);
    void UnPauseTimer(UObject Object, FString FunctionName);
}

// The engine clears the timers of these objects while they live: when an ability or a node ends, when a cue is
// recycled, and in a widget's `CancelLatentActions`.
UCLASS(Meta = (ClearsTimers = "true"))
class UGameplayAbility : UObject {}
UCLASS(Meta = (ClearsTimers = "true"))
class AGameplayCueNotify_Actor : AActor {}
UCLASS(Meta = (ClearsTimers = "true"))
class UBTDecorator_BlueprintBase : UObject {}
UCLASS(Meta = (ClearsTimers = "true"))
class UBTService_BlueprintBase : UObject {}
UCLASS(Meta = (ClearsTimers = "true"))
class UBTTask_BlueprintBase : UObject {}
UCLASS(Meta = (ClearsTimers = "true"))
class UUserWidget : UWidget {}

// Timelines

delegate void FOnTimelineEvent();
delegate void FOnTimelineFloat(float32 Output);
delegate void FOnTimelineLinearColor(FLinearColor Output);
delegate void FOnTimelineVector(FVector Output);

class UTimelineComponent : UActorComponent
{
    void AddEvent(float32 Time, FOnTimelineEvent EventFunc = FOnTimelineEvent());
    void AddInterpFloat(UCurveFloat FloatCurve, FOnTimelineFloat InterpFunc = FOnTimelineFloat(),
        FName PropertyName = NAME_None, FName TrackName = NAME_None);
    void AddInterpLinearColor(UCurveLinearColor LinearColorCurve,
        FOnTimelineLinearColor InterpFunc = FOnTimelineLinearColor(), FName PropertyName = NAME_None,
        FName TrackName = NAME_None);
    void AddInterpVector(UCurveVector VectorCurve, FOnTimelineVector InterpFunc = FOnTimelineVector(),
        FName PropertyName = NAME_None, FName TrackName = NAME_None);
    UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
    void SetTimelineFinishedFunc(FOnTimelineEvent NewTimelineFinishedFunc = FOnTimelineEvent());
    UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
    void SetTimelinePostUpdateFunc(FOnTimelineEvent NewTimelinePostUpdateFunc = FOnTimelineEvent());
}

// Traces

delegate void FScriptTraceDelegate(uint64 TraceHandle, const TArray<FHitResult>&in OutHits, uint32 UserData);
delegate void FScriptOverlapDelegate(uint64 TraceHandle, const TArray<FOverlapResult>&in OutOverlaps, uint32 UserData);

namespace System
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncLineTraceByChannel(EAsyncTraceType InTraceType, const FVector& Start, const FVector& End,
        ECollisionChannel TraceChannel, const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FCollisionResponseParams& ResponseParam = FCollisionResponseParams::DefaultResponseParam,
        const FScriptTraceDelegate& InDelegate = FScriptTraceDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncLineTraceByObjectType(EAsyncTraceType InTraceType, const FVector& Start, const FVector& End,
        const FCollisionObjectQueryParams& ObjectQueryParams,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FScriptTraceDelegate& InDelegate = FScriptTraceDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncLineTraceByProfile(EAsyncTraceType InTraceType, const FVector& Start, const FVector& End,
        FName ProfileName, const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FScriptTraceDelegate& InDelegate = FScriptTraceDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncSweepByChannel(EAsyncTraceType InTraceType, const FVector& Start, const FVector& End,
        const FQuat& Rot, ECollisionChannel TraceChannel, const FCollisionShape& CollisionShape,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FCollisionResponseParams& ResponseParam = FCollisionResponseParams::DefaultResponseParam,
        const FScriptTraceDelegate& InDelegate = FScriptTraceDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncSweepByObjectType(EAsyncTraceType InTraceType, const FVector& Start, const FVector& End,
        const FQuat& Rot, const FCollisionObjectQueryParams& ObjectQueryParams, const FCollisionShape& CollisionShape,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FScriptTraceDelegate& InDelegate = FScriptTraceDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncSweepByProfile(EAsyncTraceType InTraceType, const FVector& Start, const FVector& End,
        const FQuat& Rot, FName ProfileName, const FCollisionShape& CollisionShape,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FScriptTraceDelegate& InDelegate = FScriptTraceDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncOverlapByChannel(const FVector& Pos, const FQuat& Rot, ECollisionChannel TraceChannel,
        const FCollisionShape& CollisionShape,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FCollisionResponseParams& ResponseParam = FCollisionResponseParams::DefaultResponseParam,
        const FScriptOverlapDelegate& InDelegate = FScriptOverlapDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncOverlapByObjectType(const FVector& Pos, const FQuat& Rot,
        const FCollisionObjectQueryParams& ObjectQueryParams, const FCollisionShape& CollisionShape,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FScriptOverlapDelegate& InDelegate = FScriptOverlapDelegate(), uint32 UserData = 0);
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    FTraceHandle AsyncOverlapByProfile(const FVector& Pos, const FQuat& Rot, FName ProfileName,
        const FCollisionShape& CollisionShape,
        const FCollisionQueryParams& Params = FCollisionQueryParams::DefaultQueryParam,
        const FScriptOverlapDelegate& InDelegate = FScriptOverlapDelegate(), uint32 UserData = 0);
}

// Loading and saving

delegate void FOnSoftObjectLoaded(UObject LoadedObject);
delegate void FOnSoftClassLoaded(UClass LoadedClass);
delegate void FSimpleDelegate();
delegate void FAsyncLoadGameFromSlotDynamicDelegate(FString SlotName, int UserIndex, USaveGame SaveGameObject);
delegate void FAsyncSaveGameToSlotDynamicDelegate(FString SlotName, int UserIndex, bool bSuccess);
delegate void FOnLocalPlayerSaveGameLoaded(ULocalPlayerSaveGame SaveGame);
event void FLevelStreamingVisibilityStatus();
event void FLevelStreamingLoadedStatus();

struct TSoftObjectPtr<T>
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void LoadAsync(FOnSoftObjectLoaded OnLoaded) const;
}

struct TSoftClassPtr<T>
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void LoadAsync(FOnSoftClassLoaded OnLoaded) const;
}

class UAssetManager : UObject
{
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate", CallbackLifetime = "Once"))
    void CallOrRegister_OnCompletedInitialScan(UObject Object, const FName& FunctionName);
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate", CallbackLifetime = "Once"))
    void LoadPrimaryAsset(const FPrimaryAssetId& AssetToLoad, const TArray<FName>& LoadBundles, int Priority = 0,
        UObject OptionalCallbackObject = nullptr, FName OptionalFinishedCallbackFunctionName = NAME_None,
        FName OptionalCanceledCallbackName = NAME_None);
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate", CallbackLifetime = "Once"))
    void LoadPrimaryAssets(const TArray<FPrimaryAssetId>& AssetsToLoad, const TArray<FName>& LoadBundles,
        int Priority = 0, UObject OptionalCallbackObject = nullptr,
        FName OptionalFinishedCallbackFunctionName = NAME_None, FName OptionalCanceledCallbackName = NAME_None);
}

namespace Gameplay
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void AsyncLoadGameFromSlot(const FString& SlotName, const int UserIndex,
        FAsyncLoadGameFromSlotDynamicDelegate Delegate = FAsyncLoadGameFromSlotDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void AsyncSaveGameToSlot(USaveGame SaveGameObject, const FString& SlotName, const int UserIndex,
        FAsyncSaveGameToSlotDynamicDelegate Delegate = FAsyncSaveGameToSlotDynamicDelegate());
}

class ULocalPlayerSaveGame : UObject
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    bool AsyncLoadOrCreateSaveGameForLocalPlayer(TSubclassOf<ULocalPlayerSaveGame> SaveGameClass,
        APlayerController LocalPlayerController, const FString& SlotName,
        FOnLocalPlayerSaveGameLoaded Delegate = FOnLocalPlayerSaveGameLoaded());
}

class ULevelStreaming : UObject
{
    FLevelStreamingVisibilityStatus OnLevelHidden, OnLevelShown;
    FLevelStreamingLoadedStatus OnLevelLoaded, OnLevelUnloaded;
}

class ULevelStreamingDynamic : ULevelStreaming {}

// Async actions

event void FOnAsyncHandleSaveGame(USaveGame SaveGame, bool bSuccess);
event void FOnPrimaryAssetLoaded(UObject Loaded);
event void FOnPrimaryAssetClassLoaded(TSubclassOf<UObject> Loaded);
event void FOnPrimaryAssetListLoaded(const TArray<UObject>&in Loaded);
event void FOnPrimaryAssetClassListLoaded(const TArray<TSubclassOf<UObject>>&in Loaded);
event void FOnPrimaryAssetBundlesChanged();
event void FDownloadImageDelegate(UTexture2DDynamic Texture);

class UAsyncActionHandleSaveGame : UObject { FOnAsyncHandleSaveGame Completed; }
class UAsyncActionLoadPrimaryAsset : UObject { FOnPrimaryAssetLoaded Completed; }
class UAsyncActionLoadPrimaryAssetClass : UObject { FOnPrimaryAssetClassLoaded Completed; }
class UAsyncActionLoadPrimaryAssetList : UObject { FOnPrimaryAssetListLoaded Completed; }
class UAsyncActionLoadPrimaryAssetClassList : UObject { FOnPrimaryAssetClassListLoaded Completed; }
class UAsyncActionChangePrimaryAssetBundles : UObject { FOnPrimaryAssetBundlesChanged Completed; }
class UAsyncTaskDownloadImage : UObject { FDownloadImageDelegate OnFail, OnSuccess; }

// Input

delegate void FInputActionHandlerDynamicSignature(FKey Key);
delegate void FInputAxisHandlerDynamicSignature(float32 AxisValue);
delegate void FInputVectorAxisHandlerDynamicSignature(FVector AxisValue);
delegate void FEnhancedInputActionHandlerDynamicSignature(FInputActionValue ActionValue, float32 ElapsedTime,
    float32 TriggeredTime, const UInputAction SourceAction);
delegate void FInputDebugKeyHandlerDynamicSignature(FKey Key, FInputActionValue ActionValue);
event void FOnControlMappingsRebuilt__EnhancedInputLocalPlayerSubsystem();
event void FEnhancedInputUserSettingsApplied__EnhancedInputUserSettings();
event void FEnhancedInputUserSettingsChanged__EnhancedInputUserSettings(UEnhancedInputUserSettings Settings);
event void FHardwareInputDeviceChanged(FPlatformUserId UserId, FInputDeviceId DeviceId);
event void FOnForceFeedbackFinished(UForceFeedbackComponent ForceFeedbackComponent);

class UInputComponent : UActorComponent
{
    void BindAction(const FName& ActionName, EInputEvent KeyEvent,
        const FInputActionHandlerDynamicSignature& Delegate = FInputActionHandlerDynamicSignature());
    void BindAxis(const FName& AxisName,
        const FInputAxisHandlerDynamicSignature& Delegate = FInputAxisHandlerDynamicSignature());
    void BindAxisKey(const FName& AxisKey,
        const FInputAxisHandlerDynamicSignature& Delegate = FInputAxisHandlerDynamicSignature());
    void BindChord(const FInputChord& Chord, EInputEvent KeyEvent,
        const FInputActionHandlerDynamicSignature& Delegate = FInputActionHandlerDynamicSignature());
    void BindKey(const FKey& Key, EInputEvent KeyEvent,
        const FInputActionHandlerDynamicSignature& Delegate = FInputActionHandlerDynamicSignature(),
        bool bConsumeInput = true);
    void BindVectorAxis(const FKey& AxisKey,
        const FInputVectorAxisHandlerDynamicSignature& Delegate = FInputVectorAxisHandlerDynamicSignature());
}

class UEnhancedInputComponent : UInputComponent
{
    FEnhancedInputActionEventBinding& BindAction(const UInputAction Action, ETriggerEvent TriggerEvent,
        FEnhancedInputActionHandlerDynamicSignature Delegate);
    FInputDebugKeyBinding& BindDebugKey(const FInputChord Chord, const EInputEvent KeyEvent,
        FInputDebugKeyHandlerDynamicSignature Delegate, bool bExecuteWhenPaused = true);
}

class UEnhancedInputLocalPlayerSubsystem : UObject
{
    FOnControlMappingsRebuilt__EnhancedInputLocalPlayerSubsystem ControlMappingsRebuiltDelegate;
}

class UEnhancedInputUserSettings : UObject
{
    FEnhancedInputUserSettingsApplied__EnhancedInputUserSettings OnSettingsApplied;
    FEnhancedInputUserSettingsChanged__EnhancedInputUserSettings OnSettingsChanged;
}

class UInputDeviceSubsystem : UObject { FHardwareInputDeviceChanged OnInputHardwareDeviceChanged; }
class UForceFeedbackComponent : USceneComponent { FOnForceFeedbackFinished OnForceFeedbackFinished; }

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
class AVolume : AActor {}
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
class APlayerState : AActor { FOnPlayerStatePawnSet OnPawnSet; }

class UGameInstance : UObject
{
    FOnUserInputDeviceConnectionChange OnInputDeviceConnectionChange;
    FOnPawnControllerChanged OnPawnControllerChangedDelegates;
    FOnUserInputDevicePairingChange OnUserInputDevicePairingChange;
}

// Components

event void FActorComponentActivatedSignature(UActorComponent Component, bool bReset);
event void FActorComponentDeactivateSignature(UActorComponent Component);
event void FPhysicsVolumeChanged(APhysicsVolume NewVolume);
event void FComponentBeginCursorOverSignature(UPrimitiveComponent TouchedComponent);
event void FComponentOnClickedSignature(UPrimitiveComponent TouchedComponent, FKey ButtonPressed);
event void FComponentBeginOverlapSignature(UPrimitiveComponent OverlappedComponent, AActor OtherActor,
    UPrimitiveComponent OtherComp, int OtherBodyIndex, bool bFromSweep, const FHitResult&in SweepResult);
event void FComponentEndOverlapSignature(UPrimitiveComponent OverlappedComponent, AActor OtherActor,
    UPrimitiveComponent OtherComp, int OtherBodyIndex);
event void FComponentHitSignature(UPrimitiveComponent HitComponent, AActor OtherActor, UPrimitiveComponent OtherComp,
    FVector NormalImpulse, const FHitResult&in Hit);
event void FComponentPhysicsStateChanged(UPrimitiveComponent ChangedComponent,
    EComponentPhysicsStateChange StateChange);
event void FComponentSleepSignature(UPrimitiveComponent SleepingComponent, FName BoneName);
event void FComponentWakeSignature(UPrimitiveComponent WakingComponent, FName BoneName);
event void FComponentEndCursorOverSignature(UPrimitiveComponent TouchedComponent);
event void FComponentOnInputTouchBeginSignature(ETouchIndex FingerIndex, UPrimitiveComponent TouchedComponent);
event void FComponentOnInputTouchEndSignature(ETouchIndex FingerIndex, UPrimitiveComponent TouchedComponent);
event void FComponentBeginTouchOverSignature(ETouchIndex FingerIndex, UPrimitiveComponent TouchedComponent);
event void FComponentEndTouchOverSignature(ETouchIndex FingerIndex, UPrimitiveComponent TouchedComponent);
event void FComponentOnReleasedSignature(UPrimitiveComponent TouchedComponent, FKey ButtonReleased);

class UActorComponent : UObject
{
    FActorComponentActivatedSignature OnComponentActivated;
    FActorComponentDeactivateSignature OnComponentDeactivated;
}

class USceneComponent : UActorComponent { FPhysicsVolumeChanged PhysicsVolumeChangedDelegate; }

class UPrimitiveComponent : USceneComponent
{
    FComponentBeginCursorOverSignature OnBeginCursorOver;
    FComponentOnClickedSignature OnClicked;
    FComponentBeginOverlapSignature OnComponentBeginOverlap;
    FComponentEndOverlapSignature OnComponentEndOverlap;
    FComponentHitSignature OnComponentHit;
    FComponentPhysicsStateChanged OnComponentPhysicsStateChanged;
    FComponentSleepSignature OnComponentSleep;
    FComponentWakeSignature OnComponentWake;
    FComponentEndCursorOverSignature OnEndCursorOver;
    FComponentOnInputTouchBeginSignature OnInputTouchBegin;
    FComponentOnInputTouchEndSignature OnInputTouchEnd;
    FComponentBeginTouchOverSignature OnInputTouchEnter;
    FComponentEndTouchOverSignature OnInputTouchLeave;
    FComponentOnReleasedSignature OnReleased;
}

class UShapeComponent : UPrimitiveComponent {}
class UBoxComponent : UShapeComponent {}
class UCapsuleComponent : UShapeComponent {}
class USphereComponent : UShapeComponent {}
class UMeshComponent : UPrimitiveComponent {}
class UStaticMeshComponent : UMeshComponent {}
class UInstancedStaticMeshComponent : UStaticMeshComponent {}
class UHierarchicalInstancedStaticMeshComponent : UInstancedStaticMeshComponent {}
class USplineMeshComponent : UStaticMeshComponent {}
class USkinnedMeshComponent : UMeshComponent {}
class UPoseableMeshComponent : USkinnedMeshComponent {}
class UProceduralMeshComponent : UMeshComponent {}
class UWidgetComponent : UMeshComponent {}
class UArrowComponent : UPrimitiveComponent {}
class UBillboardComponent : UPrimitiveComponent {}
class UBrushComponent : UPrimitiveComponent {}
class USplineComponent : UPrimitiveComponent {}
class UTextRenderComponent : UPrimitiveComponent {}
class UCameraComponent : USceneComponent {}
class USpringArmComponent : USceneComponent {}
class UChildActorComponent : USceneComponent {}
class UDecalComponent : USceneComponent {}

// Movement and physics

event void FOnProjectileBounceDelegate__ProjectileMovementComponent(const FHitResult&in ImpactResult,
    const FVector&in ImpactVelocity);
event void FOnProjectileStopDelegate__ProjectileMovementComponent(const FHitResult&in ImpactResult);
event void FOnInterpToReverseDelegate__InterpToMovementComponent(const FHitResult&in ImpactResult, float32 Time);
event void FOnInterpToStopDelegate__InterpToMovementComponent(const FHitResult&in ImpactResult, float32 Time);
event void FOnInterpToResetDelegate__InterpToMovementComponent(const FHitResult&in ImpactResult, float32 Time);
event void FOnInterpToWaitBeginDelegate__InterpToMovementComponent(const FHitResult&in ImpactResult, float32 Time);
event void FOnInterpToWaitEndDelegate__InterpToMovementComponent(const FHitResult&in ImpactResult, float32 Time);
event void FConstraintBrokenSignature(int ConstraintIndex);
event void FPlasticDeformationEventSignature(int ConstraintIndex);
event void FNotifyGeometryCollectionPhysicsLoadingStateChange__GeometryCollectionComponent(
    UGeometryCollectionComponent FracturedComponent);
event void FNotifyGeometryCollectionPhysicsStateChange__GeometryCollectionComponent(
    UGeometryCollectionComponent FracturedComponent);
event void FOnChaosBreakEvent(const FChaosBreakEvent&in BreakEvent);
event void FOnChaosCrumblingEvent(const FChaosCrumblingEvent&in CrumbleEvent);
event void FOnChaosPhysicsCollision(const FChaosPhysicsCollisionInfo&in CollisionInfo);
event void FOnChaosRemovalEvent(const FChaosRemovalEvent&in RemovalEvent);

class UCharacterMovementComponent : UActorComponent {}

class UProjectileMovementComponent : UActorComponent
{
    FOnProjectileBounceDelegate__ProjectileMovementComponent OnProjectileBounce;
    FOnProjectileStopDelegate__ProjectileMovementComponent OnProjectileStop;
}

class UInterpToMovementComponent : UActorComponent
{
    FOnInterpToReverseDelegate__InterpToMovementComponent OnInterpToReverse;
    FOnInterpToStopDelegate__InterpToMovementComponent OnInterpToStop;
    FOnInterpToResetDelegate__InterpToMovementComponent OnResetDelegate;
    FOnInterpToWaitBeginDelegate__InterpToMovementComponent OnWaitBeginDelegate;
    FOnInterpToWaitEndDelegate__InterpToMovementComponent OnWaitEndDelegate;
}

class UPhysicsConstraintComponent : USceneComponent
{
    FConstraintBrokenSignature OnConstraintBroken;
    FPlasticDeformationEventSignature OnPlasticDeformation;
}

class UGeometryCollectionComponent : UMeshComponent
{
    FNotifyGeometryCollectionPhysicsLoadingStateChange__GeometryCollectionComponent
        NotifyGeometryCollectionPhysicsLoadingStateChange;
    FNotifyGeometryCollectionPhysicsStateChange__GeometryCollectionComponent NotifyGeometryCollectionPhysicsStateChange;
    FOnChaosBreakEvent OnChaosBreakEvent;
    FOnChaosCrumblingEvent OnChaosCrumblingEvent;
    FOnChaosPhysicsCollision OnChaosPhysicsCollision;
    FOnChaosRemovalEvent OnChaosRemovalEvent;
}

// Animation

event void FOnAnimInitialized();
event void FOnAllMontageInstancesEndedMCDelegate();
event void FOnMontageBlendingOutStartedMCDelegate(UAnimMontage Montage, bool bInterrupted);
event void FOnMontageEndedMCDelegate(UAnimMontage Montage, bool bInterrupted);
event void FOnMontageStartedMCDelegate(UAnimMontage Montage);
event void FOnMontageBlendedInEndedMCDelegate(UAnimMontage Montage);
event void FOnMontagePlayDelegate(FName NotifyName);
event void FFlipbookFinishedPlaySignature();

class USkeletalMeshComponent : USkinnedMeshComponent
{
    FOnAnimInitialized OnAnimInitialized;
    FConstraintBrokenSignature OnConstraintBroken;
    FPlasticDeformationEventSignature OnPlasticDeformation;
}

class UAnimInstance : UObject
{
    FOnAllMontageInstancesEndedMCDelegate OnAllMontageInstancesEnded;
    FOnMontageBlendingOutStartedMCDelegate OnMontageBlendingOut;
    FOnMontageEndedMCDelegate OnMontageEnded;
    FOnMontageStartedMCDelegate OnMontageStarted;
    FOnMontageBlendedInEndedMCDelegate OnMontageBlendedIn;
}

class UPlayMontageCallbackProxy : UObject
{
    FOnMontagePlayDelegate OnBlendOut, OnCompleted, OnInterrupted, OnNotifyBegin, OnNotifyEnd;
}

class UPaperFlipbookComponent : UMeshComponent { FFlipbookFinishedPlaySignature OnFinishedPlaying; }

// Effects

event void FOnNiagaraSystemFinished(UNiagaraComponent PSystem);
event void FParticleBurstSignature(FName EventName, float32 EmitterTime, int ParticleCount);
event void FParticleCollisionSignature(FName EventName, float32 EmitterTime, int ParticleTime, FVector Location,
    FVector Velocity, FVector Direction, FVector Normal, FName BoneName, UPhysicalMaterial PhysMat);
event void FParticleDeathSignature(FName EventName, float32 EmitterTime, int ParticleTime, FVector Location,
    FVector Velocity, FVector Direction);
event void FParticleSpawnSignature(FName EventName, float32 EmitterTime, FVector Location, FVector Velocity);
event void FOnSystemFinished(UParticleSystemComponent PSystem);

class UNiagaraComponent : UPrimitiveComponent { FOnNiagaraSystemFinished OnSystemFinished; }

class UParticleSystemComponent : UPrimitiveComponent
{
    FParticleBurstSignature OnParticleBurst;
    FParticleCollisionSignature OnParticleCollide;
    FParticleDeathSignature OnParticleDeath;
    FParticleSpawnSignature OnParticleSpawn;
    FOnSystemFinished OnSystemFinished;
}

class AEmitter : AActor
{
    FParticleBurstSignature OnParticleBurst;
    FParticleCollisionSignature OnParticleCollide;
    FParticleDeathSignature OnParticleDeath;
    FParticleSpawnSignature OnParticleSpawn;
}

// Sequences and media

event void FOnMovieSceneSequencePlayerEvent();
event void FOnLevelSequencePlayerCameraCutEvent(UCameraComponent CameraComponent);
event void FOnMediaPlayerMediaEvent();
event void FOnMediaPlayerMediaOpenFailed(FString FailedUrl);
event void FOnMediaPlayerMediaOpened(FString OpenedUrl);

class UMovieSceneSequencePlayer : UObject
{
    FOnMovieSceneSequencePlayerEvent OnFinished, OnPause, OnPlay, OnPlayReverse, OnStop;
}

class ULevelSequencePlayer : UMovieSceneSequencePlayer { FOnLevelSequencePlayerCameraCutEvent OnCameraCut; }
class UActorSequencePlayer : UMovieSceneSequencePlayer {}

class UMediaPlayer : UObject
{
    FOnMediaPlayerMediaEvent OnEndReached, OnMediaClosed, OnMetadataChanged, OnPlaybackResumed, OnPlaybackSuspended,
        OnSeekCompleted, OnTracksChanged;
    FOnMediaPlayerMediaOpenFailed OnMediaOpenFailed;
    FOnMediaPlayerMediaOpened OnMediaOpened;
}

// Audio

event void FOnAudioFinished();
event void FOnAudioMultiEnvelopeValue(float32 AverageEnvelopeValue, float32 MaxEnvelope, int NumWaveInstances);
event void FOnAudioPlayStateChanged(EAudioComponentPlayState PlayState);
event void FOnAudioPlaybackPercent(const USoundWave PlayingSoundWave, float32 PlaybackPercent);
event void FOnAudioSingleEnvelopeValue(const USoundWave PlayingSoundWave, float32 EnvelopeValue);
event void FOnAudioVirtualizationChanged(bool bIsVirtualized);
delegate void FOnQuartzCommandEventBP(EQuartzCommandDelegateSubType EventType, FName Name);
event void FOnSubmixRecordedFileDone(const USoundWave ResultingSoundWave);
delegate void FOnSubmixEnvelopeBP(const TArray<float32>&in Envelope);
delegate void FOnSubmixSpectralAnalysisBP(const TArray<float32>&in Magnitude);
delegate void FOnAudioOutputDevicesObtained(const TArray<FAudioOutputDeviceInfo>&in AvailableDevices);
delegate void FOnMainAudioOutputDeviceObtained(FString CurrentDevice);
delegate void FOnSoundLoadComplete(const USoundWave LoadedSoundWave, bool WasCancelled);
delegate void FOnCompletedDeviceSwap(const FSwapAudioOutputResult&in SwapResult);
delegate void FOnAudioInputDevicesObtained(const TArray<FAudioInputDeviceInfo>&in AvailableDevices);
delegate void FOnMetasoundOutputValueChanged(FName OutputName, const FMetaSoundOutput&in Output);
delegate void FOnCreateAuditionGeneratorHandleDelegate(UMetasoundGeneratorHandle GeneratorHandle);
delegate void FOnQuartzMetronomeEventBP(FName ClockName, EQuartzCommandQuantization QuantizationType, int NumBars,
    int Beat, float32 BeatFraction);

class UAudioComponent : USceneComponent
{
    FOnAudioFinished OnAudioFinished;
    FOnAudioMultiEnvelopeValue OnAudioMultiEnvelopeValue;
    FOnAudioPlayStateChanged OnAudioPlayStateChanged;
    FOnAudioPlaybackPercent OnAudioPlaybackPercent;
    FOnAudioSingleEnvelopeValue OnAudioSingleEnvelopeValue;
    FOnAudioVirtualizationChanged OnAudioVirtualizationChanged;

    void PlayQuantized(UQuartzClockHandle& InClockHandle, FQuartzQuantizationBoundary& InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP(), float32 InStartTime = 0,
        float32 InFadeInDuration = 0, float32 InFadeVolumeLevel = 1,
        EAudioFaderCurve InFadeCurve = EAudioFaderCurve::Linear);
}

class USoundSubmix : UObject
{
    FOnSubmixRecordedFileDone OnSubmixRecordedFileDone;

    void AddEnvelopeFollowerDelegate(const FOnSubmixEnvelopeBP& OnSubmixEnvelopeBP = FOnSubmixEnvelopeBP());
    void AddSpectralAnalysisDelegate(const TArray<FSoundSubmixSpectralAnalysisBandSettings>& InBandSettings,
        const FOnSubmixSpectralAnalysisBP& OnSubmixSpectralAnalysisBP = FOnSubmixSpectralAnalysisBP(),
        float32 UpdateRate = 10, float32 DecibelNoiseFloor = -40, bool bDoNormalize = true, bool bDoAutoRange = false,
        float32 AutoRangeAttackTime = 0.1, float32 AutoRangeReleaseTime = 60);
    void RemoveSpectralAnalysisDelegate(
        const FOnSubmixSpectralAnalysisBP& OnSubmixSpectralAnalysisBP = FOnSubmixSpectralAnalysisBP());
}

namespace AudioMixer
{
    void GetAvailableAudioOutputDevices(
        const FOnAudioOutputDevicesObtained& OnObtainDevicesEvent = FOnAudioOutputDevicesObtained());
    void GetCurrentAudioOutputDeviceName(
        const FOnMainAudioOutputDeviceObtained& OnObtainCurrentDeviceEvent = FOnMainAudioOutputDeviceObtained());
    void PrimeSoundForPlayback(USoundWave SoundWave,
        const FOnSoundLoadComplete OnLoadCompletion = FOnSoundLoadComplete());
    void SwapAudioOutputDevice(const FString& NewDeviceId,
        const FOnCompletedDeviceSwap& OnCompletedDeviceSwap = FOnCompletedDeviceSwap());
}

namespace AudioCapture
{
    void GetAvailableAudioInputDevices(
        const FOnAudioInputDevicesObtained& OnObtainDevicesEvent = FOnAudioInputDevicesObtained());
}

class UMetaSoundOutputSubsystem : UObject
{
    bool WatchOutput(UAudioComponent AudioComponent, FName OutputName,
        const FOnMetasoundOutputValueChanged& OnOutputValueChanged = FOnMetasoundOutputValueChanged(),
        FName AnalyzerName = NAME_None, FName AnalyzerOutputName = NAME_None);
}

class UMetasoundGeneratorHandle : UObject
{
    bool WatchOutput(FName OutputName,
        const FOnMetasoundOutputValueChanged& OnOutputValueChanged = FOnMetasoundOutputValueChanged(),
        FName AnalyzerName = NAME_None, FName AnalyzerOutputName = NAME_None);
}

class UMetaSoundSourceBuilder : UObject
{
    void Audition(UAudioComponent AudioComponent,
        FOnCreateAuditionGeneratorHandleDelegate OnCreateGenerator = FOnCreateAuditionGeneratorHandleDelegate(),
        bool bLiveUpdatesEnabled = false);
}

class UQuartzClockHandle : UObject
{
    void NotifyOnQuantizationBoundary(FQuartzQuantizationBoundary InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP(), float32 InMsOffset = 0);
    void ResetTransport(const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP());
    void ResetTransportQuantized(FQuartzQuantizationBoundary InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate, UQuartzClockHandle& ClockHandle);
    void SetBeatsPerMinute(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 BeatsPerMinute = 60);
    void SetMillisecondsPerTick(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 MillisecondsPerTick = 100);
    void SetSecondsPerTick(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 SecondsPerTick = 0.25);
    void SetThirtySecondNotesPerMinute(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle,
        float32 ThirtySecondsNotesPerMinute = 960);
    void SetTicksPerSecond(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 TicksPerSecond = 10);
    void StartOtherClock(FName OtherClockName, FQuartzQuantizationBoundary InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP());
    void SubscribeToAllQuantizationEvents(const FOnQuartzMetronomeEventBP& OnQuantizationEvent,
        UQuartzClockHandle& ClockHandle);
    void SubscribeToQuantizationEvent(EQuartzCommandQuantization InQuantizationBoundary,
        const FOnQuartzMetronomeEventBP& OnQuantizationEvent, UQuartzClockHandle& ClockHandle);
}

// Widgets

delegate void FFieldValueChangedDynamicDelegate(UObject Object, FFieldNotificationId Field);
delegate UWidget FCustomWidgetNavigationDelegate(EUINavigation Navigation);
event void FOnVisibilityChangedEvent(ESlateVisibility InVisibility);
delegate void FWidgetAnimationDynamicEvent();
delegate void FOnInputAction();
delegate void FOnGameWindowCloseButtonClickedDelegate__WidgetBlueprintLibrary();
event void FWidgetAnimationResult();
event void FOnHoveredWidgetChanged(UWidgetComponent WidgetComponent, UWidgetComponent PreviousWidgetComponent);
event void FOnDragDropMulticast(UDragDropOperation Operation);
delegate FEventReply FOnPointerEvent__Widget(FGeometry MyGeometry, const FPointerEvent&in MouseEvent);

class UWidget : UObject
{
    void AddFieldValueChangedDelegate(FFieldNotificationId FieldId,
        FFieldValueChangedDynamicDelegate Delegate = FFieldValueChangedDynamicDelegate());
    void RemoveFieldValueChangedDelegate(FFieldNotificationId FieldId,
        FFieldValueChangedDynamicDelegate Delegate = FFieldValueChangedDynamicDelegate());
    void SetNavigationRuleCustom(EUINavigation Direction,
        FCustomWidgetNavigationDelegate InCustomDelegate = FCustomWidgetNavigationDelegate());
    void SetNavigationRuleCustomBoundary(EUINavigation Direction,
        FCustomWidgetNavigationDelegate InCustomDelegate = FCustomWidgetNavigationDelegate());
}

class UUserWidget : UWidget
{
    FOnVisibilityChangedEvent OnVisibilityChanged;

    void BindToAnimationEvent(UWidgetAnimation Animation, FWidgetAnimationDynamicEvent Delegate,
        EWidgetAnimationEvent AnimationEvent, FName UserTag = NAME_None);
    void BindToAnimationFinished(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
    void BindToAnimationStarted(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
    void ListenForInputAction(FName ActionName, EInputEvent EventType, bool bConsume,
        FOnInputAction Callback = FOnInputAction());
    void UnbindFromAnimationFinished(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
    void UnbindFromAnimationStarted(UWidgetAnimation Animation,
        FWidgetAnimationDynamicEvent Delegate = FWidgetAnimationDynamicEvent());
}

namespace Widget
{
    void SetWindowTitleBarOnCloseClickedDelegate(
        FOnGameWindowCloseButtonClickedDelegate__WidgetBlueprintLibrary Delegate =
            FOnGameWindowCloseButtonClickedDelegate__WidgetBlueprintLibrary());
}

class UWidgetAnimationPlayCallbackProxy : UObject { FWidgetAnimationResult Finished; }
class UWidgetInteractionComponent : USceneComponent { FOnHoveredWidgetChanged OnHoveredWidgetChanged; }
class UDragDropOperation : UObject { FOnDragDropMulticast OnDragCancelled, OnDragged, OnDrop; }

class UBorder : UWidget
{
    FOnPointerEvent__Widget OnMouseButtonDownEvent, OnMouseButtonUpEvent, OnMouseDoubleClickEvent, OnMouseMoveEvent;
}

class UImage : UWidget { FOnPointerEvent__Widget OnMouseButtonDownEvent; }
class UTextBlock : UWidget {}
class UProgressBar : UWidget {}

// Buttons and sliders

event void FOnButtonClickedEvent();
event void FOnButtonHoverEvent();
event void FOnButtonPressedEvent();
event void FOnButtonReleasedEvent();
event void FOnCheckBoxComponentStateChanged(bool bIsChecked);
event void FOnControllerCaptureBeginEvent();
event void FOnControllerCaptureEndEvent();
event void FOnMouseCaptureBeginEvent();
event void FOnMouseCaptureEndEvent();
event void FOnFloatValueChangedEvent(float32 Value);
event void FOnSpinBoxBeginSliderMovement__SpinBox();
event void FOnSpinBoxValueChangedEvent__SpinBox(float32 InValue);
event void FOnSpinBoxValueCommittedEvent__SpinBox(float32 InValue, ETextCommit CommitMethod);
event void FOnIsSelectingKeyChanged__InputKeySelector();
event void FOnKeySelected__InputKeySelector(FInputChord SelectedKey);

class UButton : UWidget
{
    FOnButtonClickedEvent OnClicked;
    FOnButtonHoverEvent OnHovered, OnUnhovered;
    FOnButtonPressedEvent OnPressed;
    FOnButtonReleasedEvent OnReleased;
}

class UCheckBox : UWidget { FOnCheckBoxComponentStateChanged OnCheckStateChanged; }

class USlider : UWidget
{
    FOnControllerCaptureBeginEvent OnControllerCaptureBegin;
    FOnControllerCaptureEndEvent OnControllerCaptureEnd;
    FOnMouseCaptureBeginEvent OnMouseCaptureBegin;
    FOnMouseCaptureEndEvent OnMouseCaptureEnd;
    FOnFloatValueChangedEvent OnValueChanged;
}

class USpinBox : UWidget
{
    FOnSpinBoxBeginSliderMovement__SpinBox OnBeginSliderMovement;
    FOnSpinBoxValueChangedEvent__SpinBox OnEndSliderMovement, OnValueChanged;
    FOnSpinBoxValueCommittedEvent__SpinBox OnValueCommitted;
}

class UInputKeySelector : UWidget
{
    FOnIsSelectingKeyChanged__InputKeySelector OnIsSelectingKeyChanged;
    FOnKeySelected__InputKeySelector OnKeySelected;
}

// Text boxes

event void FOnEditableTextChangedEvent__EditableText(const FText&in Text);
event void FOnEditableTextCommittedEvent__EditableText(const FText&in Text, ETextCommit CommitMethod);
event void FOnEditableTextBoxChangedEvent__EditableTextBox(const FText&in Text);
event void FOnEditableTextBoxCommittedEvent__EditableTextBox(const FText&in Text, ETextCommit CommitMethod);
event void FOnMultiLineEditableTextChangedEvent__MultiLineEditableText(const FText&in Text);
event void FOnMultiLineEditableTextCommittedEvent__MultiLineEditableText(const FText&in Text, ETextCommit CommitMethod);
event void FOnMultiLineEditableTextBoxChangedEvent__MultiLineEditableTextBox(const FText&in Text);
event void FOnMultiLineEditableTextBoxCommittedEvent__MultiLineEditableTextBox(const FText&in Text,
    ETextCommit CommitMethod);

class UEditableText : UWidget
{
    FOnEditableTextChangedEvent__EditableText OnTextChanged;
    FOnEditableTextCommittedEvent__EditableText OnTextCommitted;
}

class UEditableTextBox : UWidget
{
    FOnEditableTextBoxChangedEvent__EditableTextBox OnTextChanged;
    FOnEditableTextBoxCommittedEvent__EditableTextBox OnTextCommitted;
}

class UMultiLineEditableText : UWidget
{
    FOnMultiLineEditableTextChangedEvent__MultiLineEditableText OnTextChanged;
    FOnMultiLineEditableTextCommittedEvent__MultiLineEditableText OnTextCommitted;
}

class UMultiLineEditableTextBox : UWidget
{
    FOnMultiLineEditableTextBoxChangedEvent__MultiLineEditableTextBox OnTextChanged;
    FOnMultiLineEditableTextBoxCommittedEvent__MultiLineEditableTextBox OnTextCommitted;
}

// Menus and lists

delegate UWidget FGenerateWidgetForString__Widget(FString Item);
event void FOnOpeningEvent__ComboBoxString();
event void FOnSelectionChangedEvent__ComboBoxString(FString SelectedItem, ESelectInfo SelectionType);
delegate UWidget FGenerateWidgetEvent__ComboBoxKey(FName Item);
event void FOnOpeningEvent__ComboBoxKey();
event void FOnSelectionChangedEvent__ComboBoxKey(FName SelectedItem, ESelectInfo SelectionType);
delegate UWidget FGetWidget__Widget();
delegate UUserWidget FGetUserWidget__MenuAnchor();
event void FOnMenuOpenChangedEvent(bool bIsOpen);
event void FOnExpandableAreaExpansionChanged(UExpandableArea Area, bool bIsExpanded);
event void FOnUserScrolledEvent(float32 CurrentOffset);
event void FOnScrollBarVisibilityChangedEvent(ESlateVisibility NewVisibility);
event void FOnListEntryGeneratedDynamic(UUserWidget Widget);
event void FOnListEntryReleasedDynamic(UUserWidget Widget);
event void FOnListEntryInitializedDynamic(UObject Item, UUserWidget Widget);
event void FSimpleListItemEventDynamic(UObject Item);
event void FOnItemIsHoveredChangedDynamic(UObject Item, bool bIsHovered);
event void FOnListItemScrolledIntoViewDynamic(UObject Item, UUserWidget Widget);
event void FOnListItemSelectionChangedDynamic(UObject Item, bool bIsSelected);
event void FOnListViewScrolledDynamic(float32 ItemOffset, float32 DistanceRemaining);
delegate void FOnGetItemChildrenDynamic(UObject Item, TArray<UObject>& Children);
event void FOnItemExpansionChangedDynamic(UObject Item, bool bIsExpanded);

class UComboBoxString : UWidget
{
    FGenerateWidgetForString__Widget OnGenerateWidgetEvent;
    FOnOpeningEvent__ComboBoxString OnOpening;
    FOnSelectionChangedEvent__ComboBoxString OnSelectionChanged;
}

class UComboBoxKey : UWidget
{
    FGenerateWidgetEvent__ComboBoxKey OnGenerateContentWidget, OnGenerateItemWidget;
    FOnOpeningEvent__ComboBoxKey OnOpening;
    FOnSelectionChangedEvent__ComboBoxKey OnSelectionChanged;
}

class UMenuAnchor : UWidget
{
    FGetWidget__Widget OnGetMenuContentEvent;
    FGetUserWidget__MenuAnchor OnGetUserMenuContentEvent;
    FOnMenuOpenChangedEvent OnMenuOpenChanged;
}

class UExpandableArea : UWidget { FOnExpandableAreaExpansionChanged OnExpansionChanged; }

class UScrollBox : UWidget
{
    FOnUserScrolledEvent OnUserScrolled;
    FOnScrollBarVisibilityChangedEvent OnScrollBarVisibilityChanged;
}

class UListViewBase : UWidget
{
    FOnListEntryGeneratedDynamic BP_OnEntryGenerated;
    FOnListEntryReleasedDynamic BP_OnEntryReleased;
}

class UListView : UListViewBase
{
    FOnListEntryInitializedDynamic BP_OnEntryInitialized;
    FSimpleListItemEventDynamic BP_OnItemClicked, BP_OnItemDoubleClicked;
    FOnItemIsHoveredChangedDynamic BP_OnItemIsHoveredChanged;
    FOnListItemScrolledIntoViewDynamic BP_OnItemScrolledIntoView;
    FOnListItemSelectionChangedDynamic BP_OnItemSelectionChanged;
    FOnListViewScrolledDynamic BP_OnListViewScrolled;
}

class UTileView : UListView {}

class UTreeView : UListView
{
    FOnGetItemChildrenDynamic BP_OnGetItemChildren;
    FOnItemExpansionChangedDynamic BP_OnItemExpansionChanged;
}

// AI

event void FAIMoveCompletedSignature(FAIRequestID RequestID, EPathFollowingResult Result);
event void FOAISimpleDelegate(EPathFollowingResult MovementResult);
event void FMoveTaskCompletedSignature(EPathFollowingResult Result, AAIController AIController);
event void FGenericGameplayTaskDelegate__GameplayTask();
event void FPerceptionUpdatedDelegate(const TArray<AActor>&in UpdatedActors);
event void FActorPerceptionForgetUpdatedDelegate(AActor Actor);
event void FActorPerceptionInfoUpdatedDelegate(const FActorPerceptionUpdateInfo&in UpdateInfo);
event void FActorPerceptionUpdatedDelegate(AActor Actor, FAIStimulus Stimulus);
event void FHearNoiseDelegate__PawnSensingComponent(APawn Instigator, const FVector&in Location, float32 Volume);
event void FSeePawnDelegate__PawnSensingComponent(APawn Pawn);
event void FEQSQueryDoneSignature__EnvQueryInstanceBlueprintWrapper(UEnvQueryInstanceBlueprintWrapper QueryInstance,
    EEnvQueryStatus QueryStatus);
event void FSmartLinkReachedSignature(AActor MovingActor, const FVector&in DestinationPoint);
event void FOnNavDataGenericEvent(ANavigationData NavData);

class AAIController : AController { FAIMoveCompletedSignature ReceiveMoveCompleted; }
class UAIAsyncTaskBlueprintProxy : UObject { FOAISimpleDelegate OnFail, OnSuccess; }

class UAITask_MoveTo : UObject
{
    FMoveTaskCompletedSignature OnMoveFinished;
    FGenericGameplayTaskDelegate__GameplayTask OnRequestFailed;
}

class UAIPerceptionComponent : UActorComponent
{
    FPerceptionUpdatedDelegate OnPerceptionUpdated;
    FActorPerceptionForgetUpdatedDelegate OnTargetPerceptionForgotten;
    FActorPerceptionInfoUpdatedDelegate OnTargetPerceptionInfoUpdated;
    FActorPerceptionUpdatedDelegate OnTargetPerceptionUpdated;
}

class UPawnSensingComponent : UActorComponent
{
    FHearNoiseDelegate__PawnSensingComponent OnHearNoise;
    FSeePawnDelegate__PawnSensingComponent OnSeePawn;
}

class UEnvQueryInstanceBlueprintWrapper : UObject
{
    FEQSQueryDoneSignature__EnvQueryInstanceBlueprintWrapper OnQueryFinishedEvent;
}

class ANavLinkProxy : AActor { FSmartLinkReachedSignature OnSmartLinkReached; }
class UNavigationSystemV1 : UObject { FOnNavDataGenericEvent OnNavigationGenerationFinishedDelegate; }

// Gameplay tasks

event void FOnClaimedResourcesChangeSignature(FGameplayResourceSet NewlyClaimed, FGameplayResourceSet FreshlyReleased);
event void FTaskDelayDelegate__GameplayTask_WaitDelay();
event void FGameplayTaskSpawnActorDelegate(AActor SpawnedActor);
event void FTaskFinishDelegate__GameplayTask_TimeLimitedExecution();

class UGameplayTasksComponent : UActorComponent { FOnClaimedResourcesChangeSignature OnClaimedResourcesChange; }
class UGameplayTask_WaitDelay : UObject { FTaskDelayDelegate__GameplayTask_WaitDelay OnFinish; }
class UGameplayTask_SpawnActor : UObject { FGameplayTaskSpawnActorDelegate DidNotSpawn, Success; }

class UGameplayTask_TimeLimitedExecution : UObject
{
    FTaskFinishDelegate__GameplayTask_TimeLimitedExecution OnFinished, OnTimeExpired;
}

// Abilities

event void FInitAbilityActorInfoDelegate(AActor InOwnerActor, AActor InAvatarActor);
event void FAttributeChangedDelegate(const FAngelscriptModifiedAttribute&in AttributeChangeData);
event void FOwnedTagUpdatedDelegate(const FGameplayTag&in Tag, bool TagExists);
event void FAttributeSetRegisteredDelegate(UAngelscriptAttributeSet NewAttributeSet);
event void FAsyncWaitAttributeChangedDelegate__AbilityAsync_WaitAttributeChanged(FGameplayAttribute Attribute,
    float32 NewValue, float32 OldValue);
event void FOnAppliedDelegate__AbilityAsync_WaitGameplayEffectApplied(AActor Source,
    FGameplayEffectSpecHandle SpecHandle, FActiveGameplayEffectHandle ActiveHandle);
event void FEventReceivedDelegate__AbilityAsync_WaitGameplayEvent(FGameplayEventData Payload);
event void FAsyncWaitGameplayTagDelegate__AbilityAsync_WaitGameplayTag();
event void FAsyncWaitGameplayTagQueryDelegate();

class UAbilitySystemComponent : UGameplayTasksComponent {}

class UAngelscriptAbilitySystemComponent : UAbilitySystemComponent
{
    FInitAbilityActorInfoDelegate OnInitAbilityActorInfo;
    FAbilityGivenDelegate OnAbilityGiven;
    FAbilityRemovedDelegate OnAbilityRemoved;
    FAttributeChangedDelegate OnAttributeChanged;
    FOwnedTagUpdatedDelegate OnOwnedTagUpdated;

    UFUNCTION(Meta = (DelegateBindType = "FAttributeSetRegisteredDelegate"))
    void OnAttributeSetRegistered(UObject InObject, FName InFunctionName);
    void RegisterAttributeChangedCallback(TSubclassOf<UAngelscriptAttributeSet> AttributeSetClass, FName AttributeName,
        UObject CallbackObject, FName CallbackFunctionName_FAngelscriptAttributeChangedData);
    void GetAndRegisterAttributeChangedCallback(TSubclassOf<UAngelscriptAttributeSet> AttributeSetClass,
        FName AttributeName, UObject CallbackObject, FName CallbackFunctionName_FAngelscriptAttributeChangedData,
        float32& OutCurrentValue);
}

class UAbilityAsync_WaitAttributeChanged : UObject
{
    FAsyncWaitAttributeChangedDelegate__AbilityAsync_WaitAttributeChanged Changed;
}

class UAbilityAsync_WaitGameplayEffectApplied : UObject
{
    FOnAppliedDelegate__AbilityAsync_WaitGameplayEffectApplied OnApplied;
}

class UAbilityAsync_WaitGameplayEvent : UObject
{
    FEventReceivedDelegate__AbilityAsync_WaitGameplayEvent EventReceived;
}

class UAbilityAsync_WaitGameplayTagAdded : UObject
{
    FAsyncWaitGameplayTagDelegate__AbilityAsync_WaitGameplayTag Added;
}

class UAbilityAsync_WaitGameplayTagQuery : UObject { FAsyncWaitGameplayTagQueryDelegate Triggered; }

class UAbilityAsync_WaitGameplayTagRemoved : UObject
{
    FAsyncWaitGameplayTagDelegate__AbilityAsync_WaitGameplayTag Removed;
}

// Ability tasks

event void FApplyRootMotionConstantForceDelegate();
event void FApplyRootMotionJumpForceDelegate();
event void FApplyRootMotionMoveToActorForceDelegate(bool DestinationReached, bool TimedOut,
    FVector FinalTargetLocation);
event void FApplyRootMotionMoveToForceDelegate();
event void FApplyRootMotionRadialForceDelegate();
event void FMoveToLocationDelegate();
event void FNetworkSyncDelegate();
event void FMontageWaitSimpleDelegate();
event void FRepeatedActionDelegate(int ActionNumber);
event void FSpawnActorDelegate(AActor SpawnedActor);
event void FAbilityStateDelegate();
event void FVisualizeTargetingDelegate();
event void FWaitAbilityActivateDelegate(UGameplayAbility ActivatedAbility);
event void FWaitAbilityCommitDelegate(UGameplayAbility ActivatedAbility);
event void FWaitAttributeChangeDelegate();
event void FWaitAttributeChangeRatioThresholdDelegate(bool bMatchesComparison, float32 CurrentRatio);
event void FWaitAttributeChangeThresholdDelegate(bool bMatchesComparison, float32 CurrentValue);
event void FWaitCancelDelegate();
event void FWaitConfirmCancelDelegate();
event void FWaitDelayDelegate();
event void FGameplayEffectAppliedSelfDelegate(AActor Source, FGameplayEffectSpecHandle SpecHandle,
    FActiveGameplayEffectHandle ActiveHandle);
event void FGameplayEffectAppliedTargetDelegate(AActor Target, FGameplayEffectSpecHandle SpecHandle,
    FActiveGameplayEffectHandle ActiveHandle);
event void FGameplayEffectBlockedDelegate(FGameplayEffectSpecHandle BlockedSpec,
    FActiveGameplayEffectHandle ImmunityGameplayEffectHandle);
event void FWaitGameplayEffectRemovedDelegate(const FGameplayEffectRemovalInfo&in GameplayEffectRemovalInfo);
event void FWaitGameplayEffectStackChangeDelegate(FActiveGameplayEffectHandle Handle, int NewCount, int OldCount);
event void FWaitGameplayEventDelegate(FGameplayEventData Payload);
event void FWaitGameplayTagDelegate();
event void FWaitGameplayTagQueryDelegate();
event void FInputPressDelegate(float32 TimeWaited);
event void FInputReleaseDelegate(float32 TimeHeld);
event void FMovementModeChangedDelegate(EMovementMode NewMovementMode);
event void FWaitOverlapDelegate(const FGameplayAbilityTargetDataHandle&in TargetData);
event void FWaitTargetDataDelegate(const FGameplayAbilityTargetDataHandle&in Data);
event void FWaitVelocityChangeDelegate();

class UAbilityTask_ApplyRootMotionConstantForce : UObject { FApplyRootMotionConstantForceDelegate OnFinish; }
class UAbilityTask_ApplyRootMotionJumpForce : UObject { FApplyRootMotionJumpForceDelegate OnFinish, OnLanded; }
class UAbilityTask_ApplyRootMotionMoveToActorForce : UObject { FApplyRootMotionMoveToActorForceDelegate OnFinished; }

class UAbilityTask_ApplyRootMotionMoveToForce : UObject
{
    FApplyRootMotionMoveToForceDelegate OnTimedOut, OnTimedOutAndDestinationReached;
}

class UAbilityTask_ApplyRootMotionRadialForce : UObject { FApplyRootMotionRadialForceDelegate OnFinish; }
class UAbilityTask_MoveToLocation : UObject { FMoveToLocationDelegate OnTargetLocationReached; }
class UAbilityTask_NetworkSyncPoint : UObject { FNetworkSyncDelegate OnSync; }

class UAbilityTask_PlayMontageAndWait : UObject
{
    FMontageWaitSimpleDelegate OnCompleted, OnBlendedIn, OnBlendOut, OnInterrupted, OnCancelled;
}

class UAbilityTask_Repeat : UObject { FRepeatedActionDelegate OnPerformAction, OnFinished; }
class UAbilityTask_SpawnActor : UObject { FSpawnActorDelegate Success, DidNotSpawn; }
class UAbilityTask_StartAbilityState : UObject { FAbilityStateDelegate OnStateEnded, OnStateInterrupted; }
class UAbilityTask_VisualizeTargeting : UObject { FVisualizeTargetingDelegate TimeElapsed; }
class UAbilityTask_WaitAbilityActivate : UObject { FWaitAbilityActivateDelegate OnActivate; }
class UAbilityTask_WaitAbilityCommit : UObject { FWaitAbilityCommitDelegate OnCommit; }
class UAbilityTask_WaitAttributeChange : UObject { FWaitAttributeChangeDelegate OnChange; }
class UAbilityTask_WaitAttributeChangeRatioThreshold : UObject { FWaitAttributeChangeRatioThresholdDelegate OnChange; }
class UAbilityTask_WaitAttributeChangeThreshold : UObject { FWaitAttributeChangeThresholdDelegate OnChange; }
class UAbilityTask_WaitCancel : UObject { FWaitCancelDelegate OnCancel; }
class UAbilityTask_WaitConfirm : UObject { FGenericGameplayTaskDelegate__GameplayTask OnConfirm; }
class UAbilityTask_WaitConfirmCancel : UObject { FWaitConfirmCancelDelegate OnConfirm, OnCancel; }
class UAbilityTask_WaitDelay : UObject { FWaitDelayDelegate OnFinish; }
class UAbilityTask_WaitGameplayEffectApplied_Self : UObject { FGameplayEffectAppliedSelfDelegate OnApplied; }
class UAbilityTask_WaitGameplayEffectApplied_Target : UObject { FGameplayEffectAppliedTargetDelegate OnApplied; }
class UAbilityTask_WaitGameplayEffectBlockedImmunity : UObject { FGameplayEffectBlockedDelegate Blocked; }
class UAbilityTask_WaitGameplayEffectRemoved : UObject { FWaitGameplayEffectRemovedDelegate OnRemoved, InvalidHandle; }

class UAbilityTask_WaitGameplayEffectStackChange : UObject
{
    FWaitGameplayEffectStackChangeDelegate OnChange, InvalidHandle;
}

class UAbilityTask_WaitGameplayEvent : UObject { FWaitGameplayEventDelegate EventReceived; }
class UAbilityTask_WaitGameplayTagAdded : UObject { FWaitGameplayTagDelegate Added; }
class UAbilityTask_WaitGameplayTagQuery : UObject { FWaitGameplayTagQueryDelegate Triggered; }
class UAbilityTask_WaitGameplayTagRemoved : UObject { FWaitGameplayTagDelegate Removed; }
class UAbilityTask_WaitInputPress : UObject { FInputPressDelegate OnPress; }
class UAbilityTask_WaitInputRelease : UObject { FInputReleaseDelegate OnRelease; }
class UAbilityTask_WaitMovementModeChange : UObject { FMovementModeChangedDelegate OnChange; }
class UAbilityTask_WaitOverlap : UObject { FWaitOverlapDelegate OnOverlap; }
class UAbilityTask_WaitTargetData : UObject { FWaitTargetDataDelegate ValidData, Cancelled; }
class UAbilityTask_WaitVelocityChange : UObject { FWaitVelocityChangeDelegate OnVelocityChage; }

// Other callbacks

delegate bool FViewportDisplayCallback(FText& OutText, FLinearColor& OutColor);
delegate void FOnRequestContentSucceeded(UMobilePendingContent MobilePendingContent);
delegate void FOnRequestContentFailed(FText ErrorText, int ErrorCode);
delegate void FOnContentInstallSucceeded();
delegate void FOnContentInstallFailed(FText ErrorText, int ErrorCode);

struct FAngelscriptDelegateWithPayload
{
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate"))
    void BindUFunction(UObject Object, const FName& FunctionName);
    void BindWithPayload(UObject Object, const FName& FunctionName, const ?&in Payload);
}

class UViewportStatsSubsystem : UObject
{
    int AddDisplayDelegate(const FViewportDisplayCallback& Delegate = FViewportDisplayCallback());
}

namespace MobilePatching
{
    void RequestContent(const FString& RemoteManifestURL, const FString& CloudURL, const FString& InstallDirectory,
        FOnRequestContentSucceeded OnSucceeded = FOnRequestContentSucceeded(),
        FOnRequestContentFailed OnFailed = FOnRequestContentFailed());
}

class UMobilePendingContent : UObject
{
    void StartInstall(FOnContentInstallSucceeded OnSucceeded = FOnContentInstallSucceeded(),
        FOnContentInstallFailed OnFailed = FOnContentInstallFailed());
}

// The editor

delegate void FQueryFileStateDelegate__SourceControlHelpers(FSourceControlState FileStateOut);
delegate void FOnRenderMovieStopped(bool bSuccess);
delegate void FOnTakeRecorderCancelled();
delegate void FOnTakeRecorderFinished(ULevelSequence SequenceAsset);
delegate void FOnTakeRecorderMarkedFrameAdded(const FMovieSceneMarkedFrame&in MarkedFrame);
delegate void FOnTakeRecorderPanelChanged();
delegate void FOnTakeRecorderPreInitialize();
delegate void FOnTakeRecorderStarted();
delegate void FOnTakeRecorderStopped();
delegate void FOnTakeRecorderSlateChanged__TakesCoreBlueprintLibrary(FString Slate);
delegate void FOnTakeRecorderTakeNumberChanged__TakesCoreBlueprintLibrary(int TakeNumber);
delegate TArray<FRigVMUserWorkflow> FRigVMUserWorkflowProvider(const UObject InSubject);
delegate void FExecuteCommand(FScriptingCommandInfo CommandInfo);
delegate bool FCanExecuteCommand(FScriptingCommandInfo CommandInfo);
delegate void FToolBoolPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName,
    bool bNewValue);
delegate void FToolEnumPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName,
    uint8 NewValue);
delegate void FToolFloatPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, float64 NewValue);
delegate void FToolIntPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName,
    int NewValue);
delegate void FToolFNamePropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, FName NewValue);
delegate void FToolObjectPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, UObject NewValue);
delegate void FToolPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName);
delegate void FToolStringPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, FString NewValue);
delegate int FPyTestDelegate(int InValue);

namespace SourceControl
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void AsyncQueryFileState(FQueryFileStateDelegate__SourceControlHelpers FileStateCallback, const FString& InFile,
        bool bSilent = false);
}

namespace SequencerTools
{
    FSequencerQuickBindingResult CreateQuickBinding(UMovieSceneSequence InSequence, UObject InObject,
        const FString& InFunctionName, bool bCallInEditor);
    bool RenderMovie(UMovieSceneCapture InCaptureSettings,
        FOnRenderMovieStopped OnFinishedCallback = FOnRenderMovieStopped());
}

namespace TakeRecorder
{
    void SetOnTakeRecorderCancelled(FOnTakeRecorderCancelled OnTakeRecorderCancelled = FOnTakeRecorderCancelled());
    void SetOnTakeRecorderFinished(FOnTakeRecorderFinished OnTakeRecorderFinished = FOnTakeRecorderFinished());
    void SetOnTakeRecorderMarkedFrameAdded(
        FOnTakeRecorderMarkedFrameAdded OnTakeRecorderMarkedFrameAdded = FOnTakeRecorderMarkedFrameAdded());
    void SetOnTakeRecorderPanelChanged(
        FOnTakeRecorderPanelChanged OnTakeRecorderPanelChanged = FOnTakeRecorderPanelChanged());
    void SetOnTakeRecorderPreInitialize(
        FOnTakeRecorderPreInitialize OnTakeRecorderPreInitialize = FOnTakeRecorderPreInitialize());
    void SetOnTakeRecorderStarted(FOnTakeRecorderStarted OnTakeRecorderStarted = FOnTakeRecorderStarted());
    void SetOnTakeRecorderStopped(FOnTakeRecorderStopped OnTakeRecorderStopped = FOnTakeRecorderStopped());
}

namespace TakesCore
{
    void SetOnTakeRecorderSlateChanged(
        FOnTakeRecorderSlateChanged__TakesCoreBlueprintLibrary OnTakeRecorderSlateChanged =
            FOnTakeRecorderSlateChanged__TakesCoreBlueprintLibrary());
    void SetOnTakeRecorderTakeNumberChanged(
        FOnTakeRecorderTakeNumberChanged__TakesCoreBlueprintLibrary OnTakeRecorderTakeNumberChanged =
            FOnTakeRecorderTakeNumberChanged__TakesCoreBlueprintLibrary());
}

class URigVMUserWorkflowRegistry : UObject
{
    int RegisterProvider(const UScriptStruct InStruct,
        FRigVMUserWorkflowProvider InProvider = FRigVMUserWorkflowProvider());
}

class UUICommandsScriptingSubsystem : UObject
{
    bool RegisterCommand(FScriptingCommandInfo CommandInfo, FExecuteCommand OnExecuteCommand = FExecuteCommand(),
        bool bOverrideExisting = false);
    bool RegisterCommandChecked(FScriptingCommandInfo CommandInfo, FExecuteCommand OnExecuteCommand = FExecuteCommand(),
        FCanExecuteCommand OnCanExecuteCommand = FCanExecuteCommand(), bool bOverrideExisting = false);
}

class UScriptableInteractiveTool : UObject
{
    UScriptableInteractiveToolPropertySet WatchBoolProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolBoolPropertyModifiedDelegate& OnModified = FToolBoolPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchEnumProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolEnumPropertyModifiedDelegate& OnModified = FToolEnumPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchFloatProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolFloatPropertyModifiedDelegate& OnModified = FToolFloatPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchIntProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName, const FToolIntPropertyModifiedDelegate& OnModified = FToolIntPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchNameProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolFNamePropertyModifiedDelegate& OnModified = FToolFNamePropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchObjectProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolObjectPropertyModifiedDelegate& OnModified = FToolObjectPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName, const FToolPropertyModifiedDelegate& OnModified = FToolPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchStringProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolStringPropertyModifiedDelegate& OnModified = FToolStringPropertyModifiedDelegate());
}

class UPyTestObject : UObject
{
    int FuncTakingPyTestDelegate(const FPyTestDelegate& InDelegate, const int InValue) const;
}

class UPyTestTypeHint : UObject
{
    FPyTestDelegate& CheckDelegateTypeHints(const FPyTestDelegate& Param1 = FPyTestDelegate());
}

// The types above that are not delegates

struct FAIRequestID {}
struct FAIStimulus {}
struct FActiveGameplayEffectHandle {}
struct FActorPerceptionUpdateInfo {}
struct FAngelscriptModifiedAttribute {}
struct FAudioInputDeviceInfo {}
struct FAudioOutputDeviceInfo {}
struct FChaosBreakEvent {}
struct FChaosCrumblingEvent {}
struct FChaosPhysicsCollisionInfo {}
struct FChaosRemovalEvent {}
struct FCollisionObjectQueryParams {}
struct FCollisionQueryParams {}
struct FCollisionResponseParams {}
struct FCollisionShape {}
struct FEnhancedInputActionEventBinding {}
struct FEventReply {}
struct FFieldNotificationId {}
struct FGameplayAbilityTargetDataHandle {}
struct FGameplayAttribute {}
struct FGameplayEffectRemovalInfo {}
struct FGameplayEffectSpecHandle {}
struct FGameplayEventData {}
struct FGameplayResourceSet {}
struct FGeometry {}
struct FInputActionValue {}
struct FInputChord {}
struct FInputDebugKeyBinding {}
struct FInputDeviceId {}
struct FMetaSoundOutput {}
struct FMovieSceneMarkedFrame {}
struct FOverlapResult {}
struct FPlatformUserId {}
struct FPointerEvent {}
struct FQuartzQuantizationBoundary {}
struct FRigVMUserWorkflow {}
struct FScriptingCommandInfo {}
struct FSequencerQuickBindingResult {}
struct FSoundSubmixSpectralAnalysisBandSettings {}
struct FSourceControlState {}
struct FSwapAudioOutputResult {}
struct FTraceHandle {}
