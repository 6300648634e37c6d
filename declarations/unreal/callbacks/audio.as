// Audio

event void FOnAudioFinished();
event void FOnAudioMultiEnvelopeValue(float32 AverageEnvelopeValue, float32 MaxEnvelope, int NumWaveInstances);
event void FOnAudioPlayStateChanged(EAudioComponentPlayState PlayState);
event void FOnAudioPlaybackPercent(const USoundWave PlayingSoundWave, float32 PlaybackPercent);
event void FOnAudioSingleEnvelopeValue(const USoundWave PlayingSoundWave, float32 EnvelopeValue);
event void FOnAudioVirtualizationChanged(bool bIsVirtualized);
delegate void FOnQuartzCommandEventBP(EQuartzCommandDelegateSubType EventType, FName Name);
event void FOnSubmixRecordedFileDone(const USoundWave ResultingSoundWave);
delegate void FOnSubmixEnvelopeBP(const TArray<float32>&in Envelope);
delegate void FOnSubmixSpectralAnalysisBP(const TArray<float32>&in Magnitude);
delegate void FOnAudioOutputDevicesObtained(const TArray<FAudioOutputDeviceInfo>&in AvailableDevices);
delegate void FOnMainAudioOutputDeviceObtained(FString CurrentDevice);
delegate void FOnSoundLoadComplete(const USoundWave LoadedSoundWave, bool WasCancelled);
delegate void FOnCompletedDeviceSwap(const FSwapAudioOutputResult&in SwapResult);
delegate void FOnAudioInputDevicesObtained(const TArray<FAudioInputDeviceInfo>&in AvailableDevices);
delegate void FOnMetasoundOutputValueChanged(FName OutputName, const FMetaSoundOutput&in Output);
delegate void FOnCreateAuditionGeneratorHandleDelegate(UMetasoundGeneratorHandle GeneratorHandle);
delegate void FOnQuartzMetronomeEventBP(FName ClockName, EQuartzCommandQuantization QuantizationType, int NumBars,
    int Beat, float32 BeatFraction);

class UAudioComponent : USceneComponent
{
    FOnAudioFinished OnAudioFinished;
    FOnAudioMultiEnvelopeValue OnAudioMultiEnvelopeValue;
    FOnAudioPlayStateChanged OnAudioPlayStateChanged;
    FOnAudioPlaybackPercent OnAudioPlaybackPercent;
    FOnAudioSingleEnvelopeValue OnAudioSingleEnvelopeValue;
    FOnAudioVirtualizationChanged OnAudioVirtualizationChanged;

    void PlayQuantized(UQuartzClockHandle& InClockHandle, FQuartzQuantizationBoundary& InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP(), float32 InStartTime = 0,
        float32 InFadeInDuration = 0, float32 InFadeVolumeLevel = 1,
        EAudioFaderCurve InFadeCurve = EAudioFaderCurve::Linear);
}

class USoundSubmix : UObject
{
    FOnSubmixRecordedFileDone OnSubmixRecordedFileDone;

    void AddEnvelopeFollowerDelegate(const FOnSubmixEnvelopeBP& OnSubmixEnvelopeBP = FOnSubmixEnvelopeBP());
    void AddSpectralAnalysisDelegate(const TArray<FSoundSubmixSpectralAnalysisBandSettings>& InBandSettings,
        const FOnSubmixSpectralAnalysisBP& OnSubmixSpectralAnalysisBP = FOnSubmixSpectralAnalysisBP(),
        float32 UpdateRate = 10, float32 DecibelNoiseFloor = -40, bool bDoNormalize = true, bool bDoAutoRange = false,
        float32 AutoRangeAttackTime = 0.1, float32 AutoRangeReleaseTime = 60);
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void RemoveSpectralAnalysisDelegate(
        const FOnSubmixSpectralAnalysisBP& OnSubmixSpectralAnalysisBP = FOnSubmixSpectralAnalysisBP());
}

namespace AudioMixer
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void GetAvailableAudioOutputDevices(
        const FOnAudioOutputDevicesObtained& OnObtainDevicesEvent = FOnAudioOutputDevicesObtained());
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void GetCurrentAudioOutputDeviceName(
        const FOnMainAudioOutputDeviceObtained& OnObtainCurrentDeviceEvent = FOnMainAudioOutputDeviceObtained());
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void PrimeSoundForPlayback(USoundWave SoundWave,
        const FOnSoundLoadComplete OnLoadCompletion = FOnSoundLoadComplete());
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void SwapAudioOutputDevice(const FString& NewDeviceId,
        const FOnCompletedDeviceSwap& OnCompletedDeviceSwap = FOnCompletedDeviceSwap());
}

namespace AudioCapture
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void GetAvailableAudioInputDevices(
        const FOnAudioInputDevicesObtained& OnObtainDevicesEvent = FOnAudioInputDevicesObtained());
}

class UMetaSoundOutputSubsystem : UObject
{
    bool WatchOutput(UAudioComponent AudioComponent, FName OutputName,
        const FOnMetasoundOutputValueChanged& OnOutputValueChanged = FOnMetasoundOutputValueChanged(),
        FName AnalyzerName = NAME_None, FName AnalyzerOutputName = NAME_None);
}

class UMetasoundGeneratorHandle : UObject
{
    bool WatchOutput(FName OutputName,
        const FOnMetasoundOutputValueChanged& OnOutputValueChanged = FOnMetasoundOutputValueChanged(),
        FName AnalyzerName = NAME_None, FName AnalyzerOutputName = NAME_None);
}

class UMetaSoundSourceBuilder : UObject
{
    void Audition(UAudioComponent AudioComponent,
        FOnCreateAuditionGeneratorHandleDelegate OnCreateGenerator = FOnCreateAuditionGeneratorHandleDelegate(),
        bool bLiveUpdatesEnabled = false);
}

// A command reports each of its stages, so its callback runs more than once.
class UQuartzClockHandle : UObject
{
    void NotifyOnQuantizationBoundary(FQuartzQuantizationBoundary InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP(), float32 InMsOffset = 0);
    void ResetTransport(const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP());
    void ResetTransportQuantized(FQuartzQuantizationBoundary InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate, UQuartzClockHandle& ClockHandle);
    void SetBeatsPerMinute(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 BeatsPerMinute = 60);
    void SetMillisecondsPerTick(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 MillisecondsPerTick = 100);
    void SetSecondsPerTick(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 SecondsPerTick = 0.25);
    void SetThirtySecondNotesPerMinute(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle,
        float32 ThirtySecondsNotesPerMinute = 960);
    void SetTicksPerSecond(const FQuartzQuantizationBoundary& QuantizationBoundary,
        const FOnQuartzCommandEventBP& Delegate, UQuartzClockHandle& ClockHandle, float32 TicksPerSecond = 10);
    void StartOtherClock(FName OtherClockName, FQuartzQuantizationBoundary InQuantizationBoundary,
        const FOnQuartzCommandEventBP& InDelegate = FOnQuartzCommandEventBP());
    void SubscribeToAllQuantizationEvents(const FOnQuartzMetronomeEventBP& OnQuantizationEvent,
        UQuartzClockHandle& ClockHandle);
    void SubscribeToQuantizationEvent(EQuartzCommandQuantization InQuantizationBoundary,
        const FOnQuartzMetronomeEventBP& OnQuantizationEvent, UQuartzClockHandle& ClockHandle);
}

// Audio devices

event void FOnAudioDefaultDeviceChanged(EAudioDeviceChangedRole AudioDeviceRole, FString DeviceId);
event void FOnAudioDeviceChange(FString DeviceId);
event void FOnAudioDeviceStateChanged(FString DeviceId, EAudioDeviceChangedState NewState);

class UAudioDeviceNotificationSubsystem : UObject
{
    FOnAudioDefaultDeviceChanged DefaultCaptureDeviceChanged, DefaultRenderDeviceChanged;
    FOnAudioDeviceChange DeviceAdded, DeviceRemoved, DeviceSwitched;
    FOnAudioDeviceStateChanged DeviceStateChanged;
}

// Types that only a script's own members and parameters have

event void FOnMetasoundOutputValueChangedMulticast(FName OutputName, const FMetaSoundOutput&in Output);
event void FOnQuartzCommandEvent(EQuartzCommandDelegateSubType EventType, FName Name);
event void FOnQuartzMetronomeEvent(FName ClockName, EQuartzCommandQuantization QuantizationType, int NumBars, int Beat,
    float32 BeatFraction);
delegate void FOnQueueSubtitles(const TArray<FSubtitleCue>&in Subtitles, float32 CueDuration);
event void FOnSubmixEnvelope(const TArray<float32>&in Envelope);
event void FOnSubmixSpectralAnalysis(const TArray<float32>&in Magnitudes);
