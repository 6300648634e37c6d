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

class UCharacterMovementComponent : UPawnMovementComponent {}

class UProjectileMovementComponent : UMovementComponent
{
    FOnProjectileBounceDelegate__ProjectileMovementComponent OnProjectileBounce;
    FOnProjectileStopDelegate__ProjectileMovementComponent OnProjectileStop;
}

class UInterpToMovementComponent : UMovementComponent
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

// Types that only a script's own members and parameters have

event void FComponentCollisionSettingsChangedSignature(UPrimitiveComponent ChangedComponent);
event void FIsRootComponentChanged(USceneComponent UpdatedComponent, bool bIsRootComponent);
delegate FActorInstanceHandle FOnActorReady(FActorInstanceHandle Handle);
