// Input

delegate void FInputActionHandlerDynamicSignature(FKey Key);
delegate void FInputAxisHandlerDynamicSignature(float32 AxisValue);
delegate void FInputVectorAxisHandlerDynamicSignature(FVector AxisValue);
delegate void FEnhancedInputActionHandlerDynamicSignature(FInputActionValue ActionValue, float32 ElapsedTime,
    float32 TriggeredTime, const UInputAction SourceAction);
delegate void FInputDebugKeyHandlerDynamicSignature(FKey Key, FInputActionValue ActionValue);
event void FOnControlMappingsRebuilt__EnhancedInputLocalPlayerSubsystem();
event void FEnhancedInputUserSettingsApplied__EnhancedInputUserSettings();
event void FEnhancedInputUserSettingsChanged__EnhancedInputUserSettings(UEnhancedInputUserSettings Settings);
event void FHardwareInputDeviceChanged(FPlatformUserId UserId, FInputDeviceId DeviceId);
event void FOnForceFeedbackFinished(UForceFeedbackComponent ForceFeedbackComponent);

class UInputComponent : UActorComponent
{
    void BindAction(const FName& ActionName, EInputEvent KeyEvent,
        const FInputActionHandlerDynamicSignature& Delegate = FInputActionHandlerDynamicSignature());
    void BindAxis(const FName& AxisName,
        const FInputAxisHandlerDynamicSignature& Delegate = FInputAxisHandlerDynamicSignature());
    void BindAxisKey(const FName& AxisKey,
        const FInputAxisHandlerDynamicSignature& Delegate = FInputAxisHandlerDynamicSignature());
    void BindChord(const FInputChord& Chord, EInputEvent KeyEvent,
        const FInputActionHandlerDynamicSignature& Delegate = FInputActionHandlerDynamicSignature());
    void BindKey(const FKey& Key, EInputEvent KeyEvent,
        const FInputActionHandlerDynamicSignature& Delegate = FInputActionHandlerDynamicSignature(),
        bool bConsumeInput = true);
    void BindVectorAxis(const FKey& AxisKey,
        const FInputVectorAxisHandlerDynamicSignature& Delegate = FInputVectorAxisHandlerDynamicSignature());
}

class UEnhancedInputComponent : UInputComponent
{
    FEnhancedInputActionEventBinding& BindAction(const UInputAction Action, ETriggerEvent TriggerEvent,
        FEnhancedInputActionHandlerDynamicSignature Delegate);
    FInputDebugKeyBinding& BindDebugKey(const FInputChord Chord, const EInputEvent KeyEvent,
        FInputDebugKeyHandlerDynamicSignature Delegate, bool bExecuteWhenPaused = true);
}

class UEnhancedInputLocalPlayerSubsystem : UObject
{
    FOnControlMappingsRebuilt__EnhancedInputLocalPlayerSubsystem ControlMappingsRebuiltDelegate;
}

class UEnhancedInputUserSettings : UObject
{
    FEnhancedInputUserSettingsApplied__EnhancedInputUserSettings OnSettingsApplied;
    FEnhancedInputUserSettingsChanged__EnhancedInputUserSettings OnSettingsChanged;
}

class UInputDeviceSubsystem : UObject { FHardwareInputDeviceChanged OnInputHardwareDeviceChanged; }
class UForceFeedbackComponent : USceneComponent { FOnForceFeedbackFinished OnForceFeedbackFinished; }

// Types that only a script's own members and parameters have

event void FMappableKeyProfileChanged__EnhancedInputUserSettings(const UEnhancedPlayerMappableKeyProfile NewProfile);
event void FMappingContextRegisteredWithSettings__EnhancedInputUserSettings(const UInputMappingContext MappingContext);
delegate void FInputGestureHandlerDynamicSignature(float32 Value);
delegate void FInputTouchHandlerDynamicSignature(ETouchIndex FingerIndex, FVector Location);
