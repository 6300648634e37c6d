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

    // These only compare their delegate with those of the timers.
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void ClearTimerDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    float32 GetTimerElapsedTimeDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    float32 GetTimerRemainingTimeDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    bool IsTimerActiveDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    bool IsTimerPausedDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void PauseTimerDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    bool TimerExistsDelegate(FTimerDynamicDelegate Delegate = FTimerDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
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
