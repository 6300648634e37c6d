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

// A build with `WITH_ANGELSCRIPT_HAZE` has the same functions under this name.
namespace AsyncTrace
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
