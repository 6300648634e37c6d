// What asl knows of the types of a stock Unreal engine. It reads this for types, and never compiles it.

// Text

struct FString
{
    int Len() const;
    bool IsEmpty() const;
    bool IsValidIndex(int Index) const;
    bool Contains(FString Text, ESearchCase Case = ESearchCase::IgnoreCase, ESearchDir Direction = ESearchDir::FromStart) const;
    bool StartsWith(FString Text, ESearchCase Case = ESearchCase::IgnoreCase) const;
    bool EndsWith(FString Text, ESearchCase Case = ESearchCase::IgnoreCase) const;
    FString opAdd(FString Other) const;
}

struct FName { FString ToString() const; }
struct FText { FString ToString() const; }

// Containers

struct TArray<T>
{
    T opIndex(int Index);
    T Last(int IndexFromEnd = 0);
    int Num() const;
    int FindIndex(T Value) const;
    bool IsEmpty() const;
    bool IsValidIndex(int Index) const;
    bool Contains(T Value) const;
    void Add(T Value);
    bool AddUnique(T Value);
    void Insert(T Value, int Index = 0);
}

struct TMap<K, V>
{
    V opIndex(K Key);
    V FindOrAdd(K Key);
    V FindOrAdd(K Key, V Default);
    int Num() const;
    bool IsEmpty() const;
    bool Contains(K Key) const;
    void Add(K Key, V Value);
    bool Remove(K Key);
    bool Find(K Key, V&out Value) const;
}

// What a range-for over a map gives.
struct TMapIterator<K, V>
{
    K GetKey() const property;
    V GetValue() const property;
    void SetValue(V Value) const;
}

struct TSet<T>
{
    int Num() const;
    bool IsEmpty() const;
    bool Contains(T Value) const;
}

struct TOptional<T> { T GetValue() property; }
struct TSoftObjectPtr<T> { T Get() const; }
struct TWeakObjectPtr<T> { T Get() const; }
struct TSubclassOf<T> { T GetDefaultObject() const property; }

// Geometry

struct FVector
{
    float64 X, Y, Z;

    FVector opAdd(FVector Other) const;
    FVector opSub(FVector Other) const;
    FVector opMul(float64 Scale) const;
    FVector opMul_r(float64 Scale) const;
    FVector opDiv(float64 Scale) const;
    FVector opNeg() const;

    float64 Size() const;
    float64 SizeSquared() const;
    float64 Size2D() const;
    float64 Size2D(FVector Up) const;
    float64 DotProduct(FVector Other) const;
    float64 Distance(FVector Other) const;
    float64 DistSquared(FVector Other) const;
    float64 Dist2D(FVector Other) const;
    float64 Dist2D(FVector Other, FVector Up) const;
    FVector GetSafeNormal(float64 Tolerance = 0, FVector IfZero = FVector()) const property;
    FVector GetSafeNormal2D(float64 Tolerance = 0, FVector IfZero = FVector()) const property;
    FVector CrossProduct(FVector Other) const;
    FVector GetClampedToMaxSize(float64 MaxSize) const;
    FVector VectorPlaneProject(FVector Normal) const;
    FVector ProjectOnToNormal(FVector Normal) const;
    FVector RotateAngleAxis(float64 Degrees, FVector Axis) const;
    FRotator Rotation() const;
    FRotator ToOrientationRotator() const;
    bool IsZero() const;
    bool IsNearlyZero(float64 Tolerance = 0) const;
    bool Equals(FVector Other, float64 Tolerance = 0) const;
    FString ToString() const;
}

struct FVector2D
{
    float64 X, Y;

    FVector2D opAdd(FVector2D Other) const;
    FVector2D opSub(FVector2D Other) const;
    FVector2D opMul(float64 Scale) const;
    FVector2D opMul_r(float64 Scale) const;
    FVector2D opDiv(float64 Scale) const;
    FVector2D opNeg() const;
}

struct FRotator
{
    float64 Pitch, Yaw, Roll;

    FRotator opAdd(FRotator Other) const;
    FRotator opSub(FRotator Other) const;
    FRotator opMul(float64 Scale) const;

    FVector GetForwardVector() const property;
    FVector GetRightVector() const property;
    FVector GetUpVector() const property;
    FVector Vector() const;
    FVector RotateVector(FVector Vector) const;
    FVector UnrotateVector(FVector Vector) const;
    FQuat Quaternion() const;
    FString ToString() const;
}

namespace FRotator { FRotator ZeroRotator; }

struct FQuat
{
    float64 X, Y, Z, W;

    FQuat opMul(FQuat Other) const;
    FVector opMul(FVector Vector) const;

    FVector GetForwardVector() const property;
    FVector GetRightVector() const property;
    FVector GetUpVector() const property;
    FVector Vector() const;
    FVector RotateVector(FVector Vector) const;
    FVector UnrotateVector(FVector Vector) const;
    FRotator Rotator() const;
}

namespace FQuat { FQuat Identity; }

struct FTransform
{
    FTransform opMul(FTransform Other) const;

    FVector GetLocation() const property;
    FVector GetScale3D() const property;
    FQuat GetRotation() const property;
    FRotator Rotator() const;
    FVector TransformPosition(FVector Position) const;
    FVector InverseTransformPosition(FVector Position) const;
    FVector TransformVector(FVector Vector) const;
    FVector InverseTransformVector(FVector Vector) const;
}

namespace FTransform { FTransform Identity; }

// Other structs

struct FLinearColor { float32 R, G, B, A; }
struct FColor {}
struct FGameplayTag {}
struct FHitResult {}
struct FIntPoint {}
struct FIntVector {}
struct FKey {}
struct FPrimaryAssetId {}
struct FTimerHandle {}

// Objects

class UObject {}

class AActor : UObject
{
    FVector GetActorLocation() const property;
    FVector GetActorScale3D() const property;
    FVector GetActorForwardVector() const property;
    FVector GetActorRightVector() const property;
    FVector GetActorUpVector() const property;
    FRotator GetActorRotation() const property;
    FQuat GetActorQuat() const property;
    FTransform GetActorTransform() const property;
    bool ActorHasTag(FName Tag) const;
}

class UActorComponent : UObject
{
    AActor GetOwner() const property;
}

class USceneComponent : UActorComponent
{
    FVector GetWorldLocation() const property;
    FVector GetRelativeLocation() const property;
    FVector GetForwardVector() const property;
    FVector GetRightVector() const property;
    FVector GetUpVector() const property;
    FRotator GetWorldRotation() const property;
    FRotator GetRelativeRotation() const property;
    FTransform GetWorldTransform() const property;
    FTransform GetRelativeTransform() const property;
}
