// Synthesizers

event void FOnEnvelopeFollowerUpdate(float32 EnvelopeValue);
event void FOnSynthEnvelopeValue(float32 EnvelopeValue);
event void FNumTablesChanged();
event void FOnTableAltered(int TableIndex);
event void FOnSampleLoaded();
event void FOnSamplePlaybackProgress(float32 ProgressSeconds, float32 ProgressPercent);

class UEnvelopeFollowerListener : UActorComponent { FOnEnvelopeFollowerUpdate OnEnvelopeFollowerUpdate; }
class USynthComponent : USceneComponent { FOnSynthEnvelopeValue OnAudioEnvelopeValue; }

class USynthComponentMonoWaveTable : USynthComponent
{
    FNumTablesChanged OnNumTablesChanged;
    FOnTableAltered OnTableAltered;
}

class USynthSamplePlayer : USynthComponent
{
    FOnSampleLoaded OnSampleLoaded;
    FOnSamplePlaybackProgress OnSamplePlaybackProgress;
}

// Audio analysis

event void FOnConstantQResults(int ChannelIndex, const TArray<FConstantQResults>&in Results);
event void FOnLatestConstantQResults(int ChannelIndex, const FConstantQResults&in Results);
event void FOnLatestOverallLoudnessResults(const FLoudnessResults&in Results);
event void FOnLatestPerChannelLoudnessResults(int ChannelIndex, const FLoudnessResults&in Results);
event void FOnOverallLoudnessResults(const TArray<FLoudnessResults>&in Results);
event void FOnPerChannelLoudnessResults(int ChannelIndex, const TArray<FLoudnessResults>&in Results);
event void FOnLatestOverallMeterResults(const FMeterResults&in Results);
event void FOnLatestPerChannelMeterResults(int ChannelIndex, const FMeterResults&in Results);
event void FOnOverallMeterResults(const TArray<FMeterResults>&in Results);
event void FOnPerChannelMeterResults(int ChannelIndex, const TArray<FMeterResults>&in Results);
event void FOnLatestSpectrumResults(int ChannelIndex, const FSynesthesiaSpectrumResults&in Results);
event void FOnSpectrumResults(int ChannelIndex, const TArray<FSynesthesiaSpectrumResults>&in Results);

class UConstantQAnalyzer : UObject
{
    FOnConstantQResults OnConstantQResults;
    FOnLatestConstantQResults OnLatestConstantQResults;
}

class ULoudnessAnalyzer : UObject
{
    FOnLatestOverallLoudnessResults OnLatestOverallLoudnessResults;
    FOnLatestPerChannelLoudnessResults OnLatestPerChannelLoudnessResults;
    FOnOverallLoudnessResults OnOverallLoudnessResults;
    FOnPerChannelLoudnessResults OnPerChannelLoudnessResults;
}

class UMeterAnalyzer : UObject
{
    FOnLatestOverallMeterResults OnLatestOverallMeterResults;
    FOnLatestPerChannelMeterResults OnLatestPerChannelMeterResults;
    FOnOverallMeterResults OnOverallMeterResults;
    FOnPerChannelMeterResults OnPerChannelMeterResults;
}

class USynesthesiaSpectrumAnalyzer : UObject
{
    FOnLatestSpectrumResults OnLatestSpectrumResults;
    FOnSpectrumResults OnSpectrumResults;
}

// Audio widgets

event void FOnAudioRadialSliderValueChangedEvent(float32 Value);
event void FOnControllerCaptureBeginEventSynth2D();
event void FOnControllerCaptureEndEventSynth2D();
event void FOnMouseCaptureBeginEventSynth2D();
event void FOnMouseCaptureEndEventSynth2D();
event void FOnFloatValueChangedEventSynth2D(float32 Value);
delegate TArray<FMeterChannelInfo> FGetMeterChannelInfo__AudioMeter();
delegate TArray<float32> FGetOscilloscopeAudioSamples__AudioOscilloscope();
delegate TArray<float32> FGetVectorscopeAudioSamples__AudioVectorscope();

class UAudioRadialSlider : UWidget { FOnAudioRadialSliderValueChangedEvent OnValueChanged; }
class UAudioSliderBase : UWidget { FOnFloatValueChangedEvent OnValueChanged; }

class USynth2DSlider : UWidget
{
    FOnControllerCaptureBeginEventSynth2D OnControllerCaptureBegin;
    FOnControllerCaptureEndEventSynth2D OnControllerCaptureEnd;
    FOnMouseCaptureBeginEventSynth2D OnMouseCaptureBegin;
    FOnMouseCaptureEndEventSynth2D OnMouseCaptureEnd;
    FOnFloatValueChangedEventSynth2D OnValueChangedX, OnValueChangedY;
}

class USynthKnob : UWidget
{
    FOnControllerCaptureBeginEvent OnControllerCaptureBegin;
    FOnControllerCaptureEndEvent OnControllerCaptureEnd;
    FOnMouseCaptureBeginEvent OnMouseCaptureBegin;
    FOnMouseCaptureEndEvent OnMouseCaptureEnd;
    FOnFloatValueChangedEvent OnValueChanged;
}
