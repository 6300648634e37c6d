// The part of Unreal's API that the tests use, written in the same dialect as they are.
// Names that start with two underscores belong to the host.

// Objects

struct UClass
{
	FString __Name;

	UClass(FString ClassName) { __Name = ClassName; }
	bool opEquals(UClass Other) const { return __Name == Other.__Name; }
	bool IsValid() const { return !__Name.IsEmpty(); }
	UClass Get() const { return this; }
}

class UObject
{
	FName GetName() const { return FName(__Host::NameOf(this)); }
	UClass GetClass() const { return UClass(__Host::ClassOf(this)); }
	UObject GetOuter() const property { return Cast<UObject>(__Host::OuterOf(this)); }
	bool IsA(UClass Kind) const { return __Host::IsA(this, Kind.__Name); }

	UWorld GetWorld() const
	{
		UObject Parent = GetOuter();
		while (Parent != nullptr && Cast<UWorld>(Parent) == nullptr)
			Parent = Parent.GetOuter();
		return Cast<UWorld>(Parent);
	}

	void __AppendTo(FString& Text) const { Text += GetName(); }
}

class UWorld
{
	// Where a test leaves something for after a reload.
	UObject Kept;
}

class ULevel {}
class UPackage {}

bool IsValid(const UObject Object) no_discard { return __Host::IsValid(Object); }
UWorld GetCurrentWorld() { return Cast<UWorld>(__Host::World()); }
UObject __WorldContext() { return Cast<UObject>(__Host::Context()); }
UPackage GetTransientPackage() { return Cast<UPackage>(__Host::TransientPackage()); }

UObject NewObject(UObject Outer, UClass Class, FName Name = NAME_None, bool bTransient = false)
{
	return Cast<UObject>(__Host::Create(Class.__Name, Outer, false));
}

// Each subclass gets one instance per world, and a static `Get()`.
class UScriptWorldSubsystem
{
	bool bCreateForLevelEditorWorlds = false;

	void Initialize() {}
	void Deinitialize() {}
}

// Actors

event void FActorDestroyedSignature(AActor DestroyedActor);

class AActor
{
	FActorDestroyedSignature OnDestroyed;
	TArray<FName> Tags;
	ULevel Level;
	private FVector __Location;
	private TArray<UActorComponent> __Components;
	private bool __IsBeingDestroyed = false;

	void BeginPlay() {}

	FVector GetActorLocation() const property { return __Location; }
	void SetActorLocation(FVector NewLocation) property { __Location = NewLocation; }
	float32 GetDistanceTo(const AActor OtherActor) const { return OtherActor == nullptr ? 0.f : float32((__Location - OtherActor.GetActorLocation()).Size()); }
	bool IsActorBeingDestroyed() const { return __IsBeingDestroyed; }

	void DestroyActor()
	{
		if (__IsBeingDestroyed)
			return;
		__IsBeingDestroyed = true;
		OnDestroyed.Broadcast(this);
		for (UActorComponent Component : __Components)
			__Host::Destroy(Component);
		__Host::Destroy(this);
	}

	UActorComponent CreateComponent(UClass Kind)
	{
		UActorComponent Component = Cast<UActorComponent>(NewObject(this, Kind));
		__Components.Add(Component);
		Component.BeginPlay();
		return Component;
	}

	UActorComponent GetComponent(UClass Kind) const
	{
		for (UActorComponent Component : __Components)
		{
			if (IsValid(Component) && Component.IsA(Kind))
				return Component;
		}
		return nullptr;
	}
}

// Each subclass gets a static `Create(Actor)` and `Get(Actor)`.
class UActorComponent
{
	void BeginPlay() {}

	AActor GetOwner() const property { return Cast<AActor>(GetOuter()); }
	void DestroyComponent() { __Host::Destroy(this); }
}

// A studio's own C++ component: asl has no declaration of it, and its name does not say what it is.
class UStudioPart : UActorComponent {}

AActor SpawnActor(UClass Class, FVector Location = FVector())
{
	AActor Actor = Cast<AActor>(__Host::Create(Class.__Name, GetCurrentWorld(), true));
	AActor Spawner = Cast<AActor>(__WorldContext());
	if (Spawner != nullptr)
		Actor.Level = Spawner.Level;
	Actor.SetActorLocation(Location);
	Actor.BeginPlay();
	return Actor;
}

// Timers

delegate void FTimerDynamicDelegate();

struct FTimerHandle
{
	int __Id = 0;

	bool IsValid() const { return __Id != 0; }
}

namespace System
{
	FTimerHandle SetTimer(const UObject Object, FName FunctionName, float32 Time, bool bLooping = false)
	{
		FTimerHandle Handle;
		Handle.__Id = __Host::SetTimer(Object, FunctionName, Time, bLooping);
		return Handle;
	}

	FTimerHandle SetTimerForNextTickDelegate(FTimerDynamicDelegate Delegate) { return SetTimerDelegate(Delegate, 0.001f); }
	FTimerHandle SetTimerDelegate(FTimerDynamicDelegate Delegate, float32 Time, bool bLooping = false)
	{
		return SetTimer(Delegate.GetUObject(), Delegate.GetFunctionName(), Time, bLooping);
	}

	void ClearTimer(const UObject Object, FName FunctionName) { __Host::StopTimer(__Host::FindTimer(Object, FunctionName)); }
	void ClearTimer(const UObject Object, FString FunctionName) { ClearTimer(Object, FName(FunctionName)); }
	bool TimerExists(UObject Object, FString FunctionName) { return __Host::FindTimer(Object, FName(FunctionName)) != 0; }
	bool IsTimerActiveHandle(FTimerHandle Handle) { return __Host::IsTimerActive(Handle.__Id); }

	void ClearAndInvalidateTimerHandle(FTimerHandle& Handle)
	{
		__Host::StopTimer(Handle.__Id);
		Handle.__Id = 0;
	}
}

class UGameplayAbility
{
	void EndAbility() { __Host::StopTimersOf(this); }
}

// Values

struct FVector
{
	float X = 0;
	float Y = 0;
	float Z = 0;

	FVector(float InX, float InY, float InZ) { X = InX; Y = InY; Z = InZ; }
	FVector opAdd(FVector Other) const { return FVector(X + Other.X, Y + Other.Y, Z + Other.Z); }
	FVector opSub(FVector Other) const { return FVector(X - Other.X, Y - Other.Y, Z - Other.Z); }
	FVector opMul(float Scale) const { return FVector(X * Scale, Y * Scale, Z * Scale); }
	void opAddAssign(FVector Other) { this = this + Other; }
	bool opEquals(FVector Other) const { return X == Other.X && Y == Other.Y && Z == Other.Z; }
	float Size() const { return (X * X + Y * Y + Z * Z) ** 0.5; }

	void __AppendTo(FString& Text) const { Text += f"X={X:.3} Y={Y:.3} Z={Z:.3}"; }
}

void Print(FString Text, float32 Duration = 5.f) { Log(Text); }

// Tests. A failed assertion fails the test, which then goes on.
// Scripts can neither make nor copy the two test structs.

struct FIntegrationTest
{
	private FIntegrationTest() {}
	private void opAssign(FIntegrationTest Other) {}

	void AssertTrue(bool bValue, FString Message = "")
	{
		if (!bValue)
			__Fail(f"expected true: {Message}");
	}
}

struct FUnitTest
{
	private FUnitTest() {}
	private void opAssign(FUnitTest Other) {}

	void Fail(FString Message) { __Fail(Message); }

	void AssertTrue(bool bValue, FString Message = "") { Check(bValue, "expected true", Message); }
	void AssertFalse(bool bValue, FString Message = "") { Check(!bValue, "expected false", Message); }
	void AssertNull(const UObject Object, FString Message = "") { Check(Object == nullptr, "expected nullptr", Message); }
	void AssertNotNull(const UObject Object, FString Message = "") { Check(Object != nullptr, "expected an object", Message); }

	void AssertEquals(bool Expected, bool Actual, FString Message = "") { Same(Expected == Actual, f"{Expected}", f"{Actual}", Message); }
	void AssertEquals(int Expected, int Actual, FString Message = "") { Same(Expected == Actual, f"{Expected}", f"{Actual}", Message); }
	void AssertEquals(int64 Expected, int64 Actual, FString Message = "") { Same(Expected == Actual, f"{Expected}", f"{Actual}", Message); }
	void AssertEquals(float Expected, float Actual, FString Message = "") { Same(Expected == Actual, f"{Expected}", f"{Actual}", Message); }
	void AssertEquals(FString Expected, FString Actual, FString Message = "") { Same(Expected == Actual, f"'{Expected}'", f"'{Actual}'", Message); }
	void AssertEquals(FName Expected, FName Actual, FString Message = "") { Same(Expected == Actual, f"{Expected}", f"{Actual}", Message); }
	void AssertEquals(FVector Expected, FVector Actual, FString Message = "") { Same(Expected == Actual, f"{Expected}", f"{Actual}", Message); }

	private void Same(bool bSame, FString Expected, FString Actual, FString Message)
	{
		Check(bSame, f"expected {Expected}, got {Actual}", Message);
	}

	private void Check(bool bHolds, FString Why, FString Message)
	{
		if (!bHolds)
			__Fail(Message.IsEmpty() ? Why : f"{Why}: {Message}");
	}
}
