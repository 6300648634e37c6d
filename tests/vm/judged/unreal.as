// What generated code for Unreal can use. language.rs describes the rest of this file.
enum EMode { Off, On }
const float Red = 2.5;
const float32 Half = 0.5f;
const int Three = 3;
const int64 Rate = 4;
const int Tags = 5;
float GetLevelOfOil() property { return 1.5; }

struct FSize
{
	int Width = 2;
	float32 Depth = 0.5f;
	uint opMul(int Times) const { return 2; }
	FSize opAdd(FSize Other) const { return Other; }
	int16 opNeg() const { return 4; }
	int64 GetArea() const property { return 5; }
}

struct FScale
{
	float opMul_r(FSize Size) const { return 7; }
	int64 opMul_r(float By) const { return 8; }
	uint8 opMul_r(FVector Where) const { return 9; }
}

struct FMeter
{
	float opImplConv() const { return 1.5; }
	int opAdd(FScale Scale) const { return 1; }
}

class UPart : UObject
{
	int Count = 1;
	int Get() { return 1; }
	float Get() const { return 2; }
}

class AGear : AActor
{
	int Teeth = 8;
	float32 Rate = 0.25f;
	FSize Size;
	UPart Spare;
	TArray<int> Marks;
	TArray<UPart> Parts;
	TMap<FName, UPart> Named;
	void Fill() { Spare = NewObject(this, UPart); Marks.Add(1); Parts.Add(Spare); Named.Add(n"A", Spare); }
	uint8 GetWear() const property { return 3; }
	UPart First() { return Spare; }
	const UPart First() const { return Spare; }
	float32 Turn(float32 By) const { return By; }
	int Turn(int By) const { return By; }
	FString Turn(FString By) const { return By; }
}

class ACog : AGear {}

mixin int64 Polish(AGear Gear, int Times) { return Times; }
AGear Filled(AGear Gear) { Gear.Fill(); return Gear; }
ACog MakeCog() { return Cast<ACog>(Filled(SpawnActor(ACog))); }
const AGear View() { return MakeCog(); }
int Pick(int A) { return 1; }
float Pick(float A) { return 2; }
uint Pick(AGear A) { return 3; }
float32 Pick(const AGear A) { return 4; }
int64 Pick(EMode A) { return 5; }
int8 Pick(FString A, int B = 0) { return 6; }
float32 Mix(float32 A, int B) { return 1; }
int Mix(int B, float A) { return 2; }
int IsValid(FVector Where) { return 2; }

namespace Store
{
	const uint8 Three = 3;
	float32 GetRed() property { return 0.5f; }
	int16 Pick(float A) { return 1; }
}

void Show(int X) { Log(f"int {X}"); }
void Show(uint X) { Log(f"uint {int64(X)}"); }
void Show(int64 X) { Log(f"int64 {X}"); }
void Show(uint64 X) { Log(f"uint64 {int64(X)}"); }
void Show(float32 X) { Log(f"float32 {X}"); }
void Show(float X) { Log(f"float {X}"); }
void Show(bool X) { Log(f"bool {X}"); }
void Show(FString X) { Log(f"string {X}"); }
void Show(FSize X) { Log(f"size {X.Width}"); }
void Show(FVector X) { Log(f"vector {X.X}"); }
void Show(AGear X) { Log("gear"); }
void Show(const AGear X) { Log("const gear"); }
void Show(UPart X) { Log("part"); }
void Show(const UPart X) { Log("const part"); }

//// places
void NAME(PARAMETERS) { BODY } void Test_NAME(FUnitTest& T) { NAME(ARGUMENTS); }
namespace Store { void NAME(PARAMETERS) { BODY } } void Test_NAME(FUnitTest& T) { Store::NAME(ARGUMENTS); }
class A_NAME : ACog { void NAME(PARAMETERS) { BODY } } void Test_NAME(FUnitTest& T) { Cast<A_NAME>(Filled(SpawnActor(A_NAME))).NAME(ARGUMENTS); }
class A_NAME : ACog { void NAME(PARAMETERS) const { BODY } } void Test_NAME(FUnitTest& T) { Cast<A_NAME>(Filled(SpawnActor(A_NAME))).NAME(ARGUMENTS); }
//// parameters
int I, uint U, float32 F, float D, int64 Big, uint8 Byte, AGear G, const AGear Seen, ACog Cog, FSize Box, FScale Scale, FMeter Meter, FVector V
//// arguments
-3, 4, 0.1f, 0.7, 5000000000, 200, MakeCog(), MakeCog(), MakeCog(), FSize(), FScale(), FMeter(), FVector(1, 2, 3)
//// locals
const float Step = 0.1; const uint Mask = 6; const float32 Tenth = float32(Step / 2); const int Twice = Three * 2; const int Live = I; FString S = "a"; bool B = I < 0; int16 Small = -2; uint64 Wide = 9; float32 Loose = F; EMode M = EMode::On;
//// types
auto | auto | auto | auto | const auto
//// A
$N | $N | $N | $B | $G | $P | $S | $E | $Z | $V
$G.Marks | $G.Parts | Tags
//// N
I | U | F | D | Big | Byte | Step | Mask | Tenth | Twice | Live | Small | Wide | Loose | 1 | 0 | 2.5 | 0.1f | 0x10 | 3000000000 | Red | Half | Three | Store::Three | ::Three | LevelOfOil | Rate | ^Teeth | ^Wear
$N + $N | $N - $N | $N * $N | $N / $N | $N % $N | ($N & $N) | ($N << $N) | -($N) | ~($N) | ($N) | ($B ? $N : $N) | int($N) | float32($N) | uint8($N) | float($N)
$G.Teeth | $G.Rate | $G.Wear | $G.Marks[0] | $G.Turn($A) | ^Turn($N) | $P.Get() | $P.Count | $Z.Width | $Z.Depth | $Z.Area | -$Z | $Z * $N | $Z * Scale | $N * Scale | $V * Scale | Meter + $N | $N * Meter | Meter + Scale
Pick($A) | Pick($A) | ::Pick($A) | Mix($N, $N) | Mix(B = $N, A = $N) | $S.Len() | $G.Marks.Num() | $G.Polish($N) | $V.X | $V.Size() | IsValid($V) | ^this.Rate
//// B
B | true
$N == $N | $N < $N | !($B) | ($B && $B) | $S.IsEmpty() | IsValid($G) | IsValid($P)
//// G
G | Seen | Cog | ^this | MakeCog() | View()
($B ? $G : $G) | ($B ? $G : nullptr) | Cast<ACog>(Filled($G)) | ?Cast<ACog>($G) | Filled($G)
//// P
^Spare | ?^First() | ^Parts[0] | G.Spare
$G.Spare | $G.First() | $G.Parts[0] | $G.Named[n"A"] | ($B ? $P : $P) | NewObject(G, UPart)
//// S
S | "b"
($S + $S) | $G.Turn($S)
//// E
M | EMode::Off
($B ? $E : $E) | EMode($N)
//// Z
Box | Size | FSize()
$G.Size | ($Z + $Z) | ($B ? $Z : $Z)
//// V
V | ^ActorLocation | FVector()
($V + $V) | ($V * $N) | $G.ActorLocation | $G.GetActorLocation()
