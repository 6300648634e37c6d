// What asl knows of the types of a stock Unreal engine. It reads this for types, and never compiles it.
//
// A struct that is declared here is vouched for: its const methods leave it as it is, and its constructors and operators
// only read their arguments. The exceptions say `ChangesWhenConst`.

// Text

struct FString
{
    int Len() const;
    bool IsEmpty() const;
    bool IsValidIndex(int Index) const;
    bool Contains(FString Text, ESearchCase Case = ESearchCase::IgnoreCase, ESearchDir Direction = ESearchDir::FromStart) const;
    bool StartsWith(FString Text, ESearchCase Case = ESearchCase::IgnoreCase) const;
    bool EndsWith(FString Text, ESearchCase Case = ESearchCase::IgnoreCase) const;
    int Find(FString Text, ESearchCase Case = ESearchCase::IgnoreCase, ESearchDir Direction = ESearchDir::FromStart,
        int Start = -1) const;
    FString opAdd(const ?& Value) const;
    FString Left(int Count) const;
    FString Right(int Count) const;
    FString Mid(int Start, int Count = 0) const;
    FString Replace(FString From, FString To, ESearchCase Case = ESearchCase::IgnoreCase) const;
    FString ToLower() const;
    FString ToUpper() const;
}

struct FName
{
    FString ToString() const;
    FString GetPlainNameString() const property;
    bool IsNone() const;
    FKey opImplConv() const;
}

struct FText { FString ToString() const; }

namespace FText
{
    FText FromString(FString Text);
    FText FromName(FName Name);
}

namespace FPaths
{
    FString RootDir();
    FString ConvertRelativePathToFull(FString Path);
    FString ConvertRelativePathToFull(FString Base, FString Path);
}

namespace FMessageDialog
{
    EAppReturnType Open(EAppMsgType Type, FText Message, FText Title = FText());
    EAppReturnType Open(EAppMsgCategory Category, EAppMsgType Type, FText Message, FText Title = FText());
}

// Containers

struct TArray<T>
{
    T& opIndex(int Index);
    const T& opIndex(int Index) const;
    T& Last(int IndexFromEnd = 0);
    const T& Last(int IndexFromEnd = 0) const;
    int Num() const;
    int FindIndex(T Value) const;
    bool IsEmpty() const;
    bool IsValidIndex(int Index) const;
    bool Contains(T Value) const;
    void Add(T Value);
    bool AddUnique(T Value);
    void Insert(T Value, int Index = 0);
    void Append(TArray<T> Other);
    int Remove(T Value);
    int RemoveSwap(T Value);
    int RemoveSingle(T Value);
    int RemoveSingleSwap(T Value);
    void RemoveAt(int Index);
    void RemoveAtSwap(int Index);
    void SetNum(int Count = 0);
    void Empty(int Reserved = 0);
    void Reset(int Reserved = 0);
}

struct TMap<K, V>
{
    V& opIndex(K Key);
    const V& opIndex(K Key) const;
    V FindOrAdd(K Key);
    V FindOrAdd(K Key, V Default);
    int Num() const;
    bool IsEmpty() const;
    bool Contains(K Key) const;
    void Add(K Key, V Value);
    bool Remove(K Key);
    bool Find(K Key, V&out Value) const;
}

// What a range-for over a map gives. The engine's methods are all const, and those that change the map are not const here.
USTRUCT(Meta = (ChangesWhenConst = "true"))
struct TMapIterator<K, V>
{
    K GetKey() const property;
    V& GetValue() const property;
    void SetValue(V Value);
    void RemoveCurrent();
}

USTRUCT(Meta = (ChangesWhenConst = "true"))
struct TMapConstIterator<K, V>
{
    K GetKey() const property;
    V& GetValue() const property;
}

struct TSet<T>
{
    int Num() const;
    bool IsEmpty() const;
    bool Contains(T Value) const;
    void Add(T Value);
    bool Remove(T Value);
}

// The engine's `Set` is const.
USTRUCT(Meta = (ChangesWhenConst = "true"))
struct TOptional<T>
{
    TOptional();
    TOptional(T Value);

    T& GetValue() property;
    const T& GetValue() const property;
    T Get(T Default) const;
    bool IsSet() const;
    void Set(T Value);
}

struct TSoftObjectPtr<T> { T Get() const; }
struct TSoftClassPtr<T> { TSubclassOf<T> Get() const; }
struct TWeakObjectPtr<T> { T Get() const; }

// The engine's `Set` is const.
USTRUCT(Meta = (ChangesWhenConst = "true"))
struct TSubclassOf<T> { T GetDefaultObject() const property; }

// Geometry

struct FVector
{
    float64 X, Y, Z;

    FVector opAdd(FVector Other) const;
    FVector opSub(FVector Other) const;
    FVector opMul(FVector Other) const;
    FVector opDiv(FVector Other) const;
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

    // It changes the vector, though the engine's is const.
    void UnwindEuler();
}

struct FVector2D
{
    float64 X, Y;

    FVector2D opAdd(FVector2D Other) const;
    FVector2D opSub(FVector2D Other) const;
    FVector2D opMul(FVector2D Other) const;
    FVector2D opDiv(FVector2D Other) const;
    FVector2D opAdd(float64 Bias) const;
    FVector2D opSub(float64 Bias) const;
    FVector2D opMul(float64 Scale) const;
    FVector2D opMul_r(float64 Scale) const;
    FVector2D opDiv(float64 Scale) const;
    FVector2D opNeg() const;

    float64 Size() const;
    float64 SizeSquared() const;
    float64 DotProduct(FVector2D Other) const;
    float64 Distance(FVector2D Other) const;
    FVector2D GetSafeNormal(float64 Tolerance = 0) const;
    FVector2D GetClampedToMaxSize(float64 MaxSize) const;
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
    FRotator GetInverse() const property;
    FRotator GetNormalized() const property;
    FString ToString() const;
}

namespace FRotator { FRotator ZeroRotator; }

struct FQuat
{
    float64 X, Y, Z, W;

    FQuat opMul(FQuat Other) const;
    FQuat opMul(float64 Scale) const;
    FVector opMul(FVector Vector) const;

    FVector GetForwardVector() const property;
    FVector GetRightVector() const property;
    FVector GetUpVector() const property;
    FVector Vector() const;
    FVector RotateVector(FVector Vector) const;
    FVector UnrotateVector(FVector Vector) const;
    FRotator Rotator() const;
    FQuat Inverse() const;
}

namespace FQuat
{
    FQuat Identity;
    FQuat Slerp(FQuat From, FQuat To, float64 Alpha);
}

struct FTransform
{
    FTransform opMul(FTransform Other) const;
    FTransform opMul(FQuat Other) const;
    FTransform Inverse() const;
    FTransform GetRelativeTransform(FTransform Other) const;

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
namespace FLinearColor { FLinearColor LerpUsingHSV(FLinearColor From, FLinearColor To, float32 Progress); }
namespace FBox { FBox BuildAABB(FVector Origin, FVector Extent); }
struct FBoxSphereBounds { FVector Origin, BoxExtent; float64 SphereRadius; }
struct FColor {}
struct FGameplayTag {}
struct FIntPoint {}
struct FIntVector {}
struct FKey {}
struct FPrimaryAssetId {}
struct FTimerHandle {}

struct FHitResult
{
    FVector Location, Normal, ImpactPoint, ImpactNormal, TraceStart, TraceEnd;
    float32 Distance, Time, PenetrationDepth;
    FName BoneName, MyBoneName;
    int FaceIndex, Item, MyItem;

    AActor GetActor() const property;
    UPrimitiveComponent GetComponent() const property;
    UPhysicalMaterial GetPhysMaterial() const property;
    bool GetbBlockingHit() const property;
    bool GetbStartPenetrating() const property;
}

// Tests

USTRUCT(Meta = (Copyable = "false"))
struct FUnitTest {}

USTRUCT(Meta = (Copyable = "false"))
struct FIntegrationTest {}

// Objects

// A member hides a global, so the members with common names are here even where their types matter little.
// The methods in `Meta` are those of its subclasses. They stand here since a script's base is often not declared.
UCLASS(Meta = (
    RunsEveryFrame = "Tick, ReceiveTick, TickActive, TickAI, BlueprintUpdateAnimation, DrawHUD, OnPaint",
    RunsOnce = "BeginPlay, Construct, OnInitialized, Initialize, Init, Setup, BlueprintInitializeAnimation"))
class UObject
{
    FName GetName() const property;
    UClass GetClass() const property;
    UObject GetOuter() const property;
    UPackage GetPackage() const property;
    UWorld GetWorld() const property;
    FString GetFullName(const UObject StopOuter = nullptr) const;
    FString GetPathName(const UObject StopOuter = nullptr) const;
    bool IsA(const UClass Class) const;
}

namespace UClass { TArray<UClass> GetAllSubclassesOf(UClass Class, bool bIncludeAbstractClasses = false); }

bool IsValid(const UObject Object);
UPackage GetTransientPackage();
UWorld GetCurrentWorld();
