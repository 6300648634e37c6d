// What asl knows of `Math` in a stock Unreal engine. A function that is here has all the results that it can give.

namespace Math
{
    float64 Abs(float64 X);
    float32 Abs(float32 X);
    int Abs(int X);
    float64 Sign(float64 X);
    float32 Sign(float32 X);
    int Sign(int X);
    float64 Square(float64 X);
    float32 Square(float32 X);
    int Square(int X);
    uint Square(uint X);
    float64 Min(float64 A, float64 B);
    float32 Min(float32 A, float32 B);
    int Min(int A, int B);
    uint Min(uint A, uint B);
    float64 Max(float64 A, float64 B);
    float32 Max(float32 A, float32 B);
    int Max(int A, int B);
    uint Max(uint A, uint B);
    float64 Clamp(float64 X, float64 Min, float64 Max);
    float32 Clamp(float32 X, float32 Min, float32 Max);
    int Clamp(int X, int Min, int Max);
    uint Clamp(uint X, uint Min, uint Max);
    float64 RandRange(float64 Min, float64 Max);
    float32 RandRange(float32 Min, float32 Max);
    int RandRange(int Min, int Max);

    float64 Sin(float64 X); float32 Sin(float32 X);
    float64 Cos(float64 X); float32 Cos(float32 X);
    float64 Tan(float64 X); float32 Tan(float32 X);
    float64 Asin(float64 X); float32 Asin(float32 X);
    float64 Acos(float64 X); float32 Acos(float32 X);
    float64 Atan(float64 X); float32 Atan(float32 X);
    float64 Sqrt(float64 X); float32 Sqrt(float32 X);
    float64 Exp(float64 X); float32 Exp(float32 X);
    float64 Loge(float64 X); float32 Loge(float32 X);
    float64 Frac(float64 X); float32 Frac(float32 X);
    float64 RoundToFloat(float64 X); float32 RoundToFloat(float32 X);
    float64 FloorToFloat(float64 X); float32 FloorToFloat(float32 X);
    float64 CeilToFloat(float64 X); float32 CeilToFloat(float32 X);
    float64 DegreesToRadians(float64 X); float32 DegreesToRadians(float32 X);
    float64 RadiansToDegrees(float64 X); float32 RadiansToDegrees(float32 X);
    float64 UnwindDegrees(float64 X); float32 UnwindDegrees(float32 X);
    float64 Pow(float64 A, float64 B); float32 Pow(float32 A, float32 B);
    float64 Fmod(float64 A, float64 B); float32 Fmod(float32 A, float32 B);
    float64 Atan2(float64 A, float64 B); float32 Atan2(float32 A, float32 B);
    float64 FindDeltaAngleDegrees(float64 A, float64 B);
    float32 FindDeltaAngleDegrees(float32 A, float32 B);
    float64 SmoothStep(float64 A, float64 B, float64 X);
    float32 SmoothStep(float32 A, float32 B, float32 X);

    int RoundToInt(float64 X);
    int FloorToInt(float64 X);
    int CeilToInt(float64 X);
    int TruncToInt(float64 X);
    bool RandBool();
    float32 FRand();
    FVector VRand();
    FVector2D RandPointInCircle(float32 Radius);
    bool IsNearlyZero(float64 X, float64 Tolerance = 0);
    bool IsNearlyEqual(float64 A, float64 B, float64 Tolerance = 0);

    float64 Lerp(float64 A, float64 B, float64 Alpha);
    float32 Lerp(float32 A, float32 B, float32 Alpha);
    FVector Lerp(FVector A, FVector B, float64 Alpha);
    FVector2D Lerp(FVector2D A, FVector2D B, float64 Alpha);
    FVector3f Lerp(FVector3f A, FVector3f B, float32 Alpha);
    FVector2f Lerp(FVector2f A, FVector2f B, float32 Alpha);
    FLinearColor Lerp(FLinearColor A, FLinearColor B, float32 Alpha);
    float64 FInterpTo(float64 Current, float64 Target, float64 DeltaTime, float64 InterpSpeed);
    float32 FInterpTo(float32 Current, float32 Target, float32 DeltaTime, float32 InterpSpeed);
    float64 FInterpConstantTo(float64 Current, float64 Target, float64 DeltaTime, float64 InterpSpeed);
    float32 FInterpConstantTo(float32 Current, float32 Target, float32 DeltaTime, float32 InterpSpeed);
    FVector VInterpTo(FVector Current, FVector Target, float32 DeltaTime, float32 InterpSpeed);
    FVector VInterpConstantTo(FVector Current, FVector Target, float32 DeltaTime, float32 InterpSpeed);
    FRotator RInterpTo(FRotator Current, FRotator Target, float32 DeltaTime, float32 InterpSpeed);
    FRotator RInterpConstantTo(FRotator Current, FRotator Target, float32 DeltaTime, float32 InterpSpeed);
    FQuat QInterpTo(FQuat Current, FQuat Target, float32 DeltaTime, float32 InterpSpeed);
    FQuat QInterpConstantTo(FQuat Current, FQuat Target, float32 DeltaTime, float32 InterpSpeed);
    float64 GetMappedRangeValueClamped(FVector2D From, FVector2D To, float64 Value);
    float32 GetMappedRangeValueClamped(FVector2f From, FVector2f To, float32 Value);
    float64 GetMappedRangeValueUnclamped(FVector2D From, FVector2D To, float64 Value);
    float32 GetMappedRangeValueUnclamped(FVector2f From, FVector2f To, float32 Value);
    FVector ClosestPointOnLine(FVector Start, FVector End, FVector Point);
    FVector ClosestPointOnInfiniteLine(FVector Start, FVector End, FVector Point);
}

struct FVector2f {}

// The engine's `AddBounded` and `UnwindEuler` are const.
USTRUCT(Meta = (ChangesWhenConst = "true"))
struct FVector3f {}
