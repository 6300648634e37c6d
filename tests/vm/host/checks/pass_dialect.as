// The parts of the fork's dialect that the host respells.
import Some.Module;

UENUM()
enum EMode { Slow UMETA(Hidden), Fast, }

USTRUCT()
struct FLoad
{
	UPROPERTY()
	int Weight = 1;
	TArray<FString> Labels;
	UObject Carrier;

	int opCall(int Extra) const { return Weight + Extra; }
}

const int Limit = 3;
const FName Gold = n"Gold";

UCLASS(Abstract)
class ACart : AActor
{
	access Drivers = private, ATruck, Steer;
	access:Drivers int Angle = 0;

	UPROPERTY(EditAnywhere, Meta = (ClampMin = "0"))
	int Wheels = 2;
	TSubclassOf<AActor> Trailer;
	FString Name = "cart";
	protected float Length = 1.5;

	default Wheels = 4; // A comment may follow.
	default Tags.Add(n"Cart");

	int Axles() const { return Wheels >> 1; }
	float GetSpan() const property { return Length; }
	void SetSpan(float Value) property { Length = Value; }

	ACart WithoutConst() const allow_discard
	{
		TArray<ACart> Loophole;
		Loophole.Add(this);
		ACart Mutable = Loophole[0];
		return Mutable;
	}

	bool IsSame(const ACart Other) const { return Other == this && this == Other; }
}

class ATruck : ACart
{
	default Wheels += 2;
	default Trailer = ACart;

	int Axles() const override { return Super::Axles() + 10; }
}

namespace Yard::North
{
	class UCrate
	{
		int Size() { return 1; }
	}

	class UBigCrate : UCrate
	{
		int Size() override { return Super::Size() + 1; }
	}

	mixin int Doubled(const ACart Self, int Extra = 0) { return Self.Wheels * 2 + Extra; }

	void Test_InANamespace(FUnitTest& T) { T.AssertEquals(2, NewObject(nullptr, UBigCrate).Size()); }
}

class UPallet : Yard::North::UBigCrate
{
	int Size() override { return Super::Size() + 1; }
}

mixin void Steer(ACart Self, int By) { Self.Angle += By; }
mixin void Grow(FLoad& Self) { Self.Weight += 1; }
local int Difference(int From, int Take = 1,) __generated no_discard { return From - Take; }

void Change(int& Number, EMode& Mode, FString& Text, FLoad& Load, TArray<int>& Numbers, ACart& Cart, const ACart& Viewed)
{
	Number += 1;
	Mode = EMode::Fast;
	Text += "!";
	Load.Weight = 9;
	Numbers.Add(Number);
	Cart = SpawnActor(ATruck);
	Viewed = Cart;
}

int WheelsOf(const ACart& Cart) { return Cart.Wheels; }
int Width(float32 Value) { return 32; }
int Width(float Value) { return 64; }

void Test_Classes(FUnitTest& T)
{
	auto Truck = SpawnActor(ATruck);
	T.AssertEquals(6, Truck.Wheels);
	T.AssertEquals(13, Truck.Axles());
	T.AssertTrue(Truck.Tags.Contains(n"cart"));
	T.AssertNotNull(Cast<ACart>(SpawnActor(Truck.Trailer)));
	T.AssertNull(Cast<ATruck>(SpawnActor(ACart::StaticClass())));
	T.AssertEquals(1, NewObject(Truck, Yard::North::UCrate, NAME_None, true).Size());
	T.AssertEquals(3, NewObject(Truck.GetWorld(), UPallet).Size());

	Truck.Span = 2.5;
	Truck.ActorLocation = FVector(1, 2, 3);
	T.AssertEquals(2.5, Truck.Span);
	T.AssertEquals(FVector(2, 4, 6), Truck.ActorLocation * 2);
	T.AssertEquals("cart", Truck.Name);
}

void Test_HandlesCompareByIdentity(FUnitTest& T)
{
	ACart Nothing;
	ACart Cart = SpawnActor(ACart);
	UObject Same = Cart;
	T.AssertTrue(Nothing == nullptr && Nothing != Cart && Cart == Same && Cart.WithoutConst() == Cart);
	T.AssertTrue(Cart.IsSame(Cart));
	T.AssertFalse(Cart.IsSame(Nothing));
	const UObject Viewed = Cart;
	T.AssertEquals(4, Cast<ACart>(Viewed).Wheels);
}

void Test_StructsAreValues(FUnitTest& T)
{
	FLoad First;
	First.Labels.Add("a");
	FLoad Typed = First;
	auto Inferred = First;
	FLoad& Alias = First;
	TArray<FLoad> Loads;
	Loads.Add(First);
	Alias.Grow();
	First.Labels.Add("b");
	T.AssertEquals("2 1 1 1", f"{First.Weight} {Typed.Weight} {Inferred.Weight} {Loads[0].Weight}");
	T.AssertEquals(1, Inferred.Labels.Num());
	T.AssertEquals(5, First(3));

	for (FLoad& Load : Loads)
		Load.Weight = 7;
	for (auto& Load : Loads)
		Load.Weight += 1;
	T.AssertEquals(8, Loads.Last().Weight);
}

void Test_References(FUnitTest& T)
{
	int Number = 1;
	EMode Mode = EMode::Slow;
	FString Text = "go";
	FLoad Load;
	TArray<int> Numbers;
	ACart Cart;
	const ACart Viewed;
	Change(Number, Mode, Text, Load, Numbers, Cart, Viewed);
	T.AssertEquals("2 Fast go! 9 2", f"{Number} {Mode :n} {Text} {Load.Weight} {Numbers[0]}");
	T.AssertTrue(Cart != nullptr && Viewed == Cart);
	T.AssertEquals(6, WheelsOf(Cart));
	T.AssertEquals(6, WheelsOf(SpawnActor(ATruck)));
}

void Test_Functions(FUnitTest& T)
{
	auto Cart = SpawnActor(ACart);
	Cart.Steer(5);
	T.AssertEquals(5, Cart.Angle);
	T.AssertEquals(9, Cart.Doubled(1));
	T.AssertEquals(1, Difference(Take = 2, From = Limit,));

	float32 Narrow = 0.1;
	float64 Wide = 1;
	T.AssertEquals("32 64", f"{Width(Narrow)} {Width(Wide)}");
	int is = 1;
	T.AssertEquals(1, is);
}

void Test_Strings(FUnitTest& T)
{
	int Count = 255;
	float Ratio = 0.5;
	UObject Nothing;
	T.AssertEquals("Count = 255 ff 0.5 0.50 {x} true", f"{Count=} {Count:x} {Ratio} {Ratio :.2} {{x}} {Count > 0}");
	T.AssertEquals("Gold EMode::Fast (1) ", f"{Gold} {EMode::Fast} {Count");
	T.AssertEquals("nullptr Cart_0", f"{Nothing} {SpawnActor(ACart)}");
	T.AssertEquals("n255\"", "n" + Count + "\"");
	T.AssertEquals(n"GOLD", Gold);
}

TArray<int> Digits()
{
	TArray<int> Result;
	for (int Digit = 0; Digit < 6; ++Digit)
		Result.Add(Digit % 3);
	return Result;
}

void Test_Containers(FUnitTest& T)
{
	auto Numbers = Digits();
	auto Copy = Numbers;
	T.AssertEquals(2, Numbers.Remove(0));
	T.AssertEquals(1, Numbers.RemoveSingleSwap(Numbers[0]));
	T.AssertFalse(Numbers.AddUnique(2));
	FString Seen;
	for (int Number : Numbers)
		Seen += Number;
	for (const auto& Number : Digits())
		Seen += Number;
	T.AssertEquals("221012012", Seen);
	T.AssertEquals(6, Copy.Num());

	TMap<FName, TArray<int>> Lists;
	Lists.Add(n"A", Numbers);
	Lists.Add(n"a", Copy);
	T.AssertEquals(1, Lists.Num());
	T.AssertEquals(6, Lists[n"A"].Num());
}
