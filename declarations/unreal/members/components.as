// What scripts read most from components. Their events are in ../callbacks.

class UActorComponent : UObject
{
    TArray<FName> ComponentTags;

    AActor GetOwner() const property;
    bool IsActive() const;
    bool IsBeingDestroyed() const;
}

class USceneComponent : UActorComponent
{
    USceneComponent GetAttachParent() const property;
    FBoxSphereBounds GetBounds() const property;
    FVector GetWorldScale() const property;
    FVector GetWorldLocation() const property;
    FVector GetRelativeLocation() const property;
    FVector GetForwardVector() const property;
    FVector GetRightVector() const property;
    FVector GetUpVector() const property;
    FRotator GetWorldRotation() const property;
    FRotator GetRelativeRotation() const property;
    FTransform GetWorldTransform() const property;
    FTransform GetRelativeTransform() const property;
    FVector GetRelativeScale3D() const property;
    FQuat GetComponentQuat() const property;
    FVector GetComponentVelocity() const property;
    FName GetAttachSocketName() const property;
    TArray<FName> GetAllSocketNames() const property;
    FVector GetSocketLocation(FName InSocketName) const;
    FRotator GetSocketRotation(FName InSocketName) const;
    FTransform GetSocketTransform(FName InSocketName,
        ERelativeTransformSpace TransformSpace = ERelativeTransformSpace::RTS_World) const;
    bool DoesSocketExist(FName InSocketName) const;
    int GetNumChildrenComponents() const property;
    USceneComponent GetChildComponent(int ChildIndex) const;
    bool IsVisible() const;
}

class UPrimitiveComponent : USceneComponent
{
    FName GetCollisionProfileName() const property;
    ECollisionEnabled GetCollisionEnabled() const property;
    ECollisionChannel GetCollisionObjectType() const property;
    float32 GetClosestPointOnCollision(const FVector& Point, FVector& OutPointOnBody, FName BoneName = NAME_None) const;
    int GetNumMaterials() const property;
    UMaterialInterface GetMaterial(int ElementIndex) const;
    UMaterialInstanceDynamic CreateDynamicMaterialInstance(int ElementIndex,
        UMaterialInterface SourceMaterial = nullptr, FName OptionalName = NAME_None);
    bool IsOverlappingActor(const AActor Other) const;
    FVector GetBoundsOrigin() const property;
    FVector GetBoundsExtent() const property;
    float64 GetBoundsRadius() const property;
}

class UMeshComponent : UPrimitiveComponent
{
    TArray<UMaterialInterface> GetMaterials() const property;
    TArray<FName> GetMaterialSlotNames() const property;
    UMaterialInterface GetOverlayMaterial() const property;
}

class UStaticMeshComponent : UMeshComponent { UStaticMesh StaticMesh; }

class USkinnedMeshComponent : UMeshComponent
{
    FTransform GetBoneTransform(FName InBoneName,
        ERelativeTransformSpace TransformSpace = ERelativeTransformSpace::RTS_World) const;
}

class USkeletalMeshComponent : USkinnedMeshComponent
{
    UAnimInstance GetAnimInstance() const property;
    USkeletalMesh GetSkeletalMeshAsset() const property;
}

class UAnimInstance : UObject
{
    AActor GetOwningActor() const property;
    USkeletalMeshComponent GetOwningComponent() const property;
    APawn TryGetPawnOwner() const;
    UAnimMontage GetCurrentActiveMontage() const property;
    float32 Montage_Play(UAnimMontage MontageToPlay, float32 InPlayRate = 1,
        EMontagePlayReturnType ReturnValueType = EMontagePlayReturnType::MontageLength,
        float32 InTimeToStartMontageAt = 0, bool bStopAllMontages = true);
}

class UBoxComponent : UShapeComponent
{
    const FVector BoxExtent;

    FVector GetScaledBoxExtent() const property;
}

class USphereComponent : UShapeComponent
{
    const float32 SphereRadius;

    float32 GetScaledSphereRadius() const property;
}

class UCapsuleComponent : UShapeComponent
{
    const float32 CapsuleRadius;
    const float32 CapsuleHalfHeight;

    float32 GetScaledCapsuleRadius() const property;
    float32 GetScaledCapsuleHalfHeight() const property;
}

class UCameraComponent : USceneComponent { const float32 FieldOfView; }

class USplineComponent : UPrimitiveComponent
{
    float32 GetSplineLength() const property;
    FVector GetLocationAtDistanceAlongSpline(float32 Distance, ESplineCoordinateSpace CoordinateSpace) const;
    FTransform GetTransformAtDistanceAlongSpline(float32 Distance, ESplineCoordinateSpace CoordinateSpace,
        bool bUseScale = false) const;
}

class UDecalComponent : USceneComponent { UMaterialInstanceDynamic CreateDynamicMaterialInstance(); }

class UWidgetComponent : UMeshComponent
{
    UUserWidget GetWidget() const property;
    UUserWidget GetUserWidgetObject() const property;
    UTextureRenderTarget2D GetRenderTarget() const property;
}

class UMovementComponent : UActorComponent
{
    FVector Velocity;

    float32 GetMaxSpeed() const property;
}

class UPawnMovementComponent : UMovementComponent { APawn GetPawnOwner() const property; }

class UCharacterMovementComponent : UPawnMovementComponent
{
    const EMovementMode MovementMode;
    float32 MaxWalkSpeed;
    float32 GravityScale;
    float32 GroundFriction;
    FRotator RotationRate;
}

class UMaterialInterface : UObject
{
    UMaterial GetBaseMaterial() property;
    UPhysicalMaterial GetPhysicalMaterial() const property;
}
