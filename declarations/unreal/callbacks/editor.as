// The editor

delegate void FQueryFileStateDelegate__SourceControlHelpers(FSourceControlState FileStateOut);
delegate void FOnRenderMovieStopped(bool bSuccess);
delegate void FOnTakeRecorderCancelled();
delegate void FOnTakeRecorderFinished(ULevelSequence SequenceAsset);
delegate void FOnTakeRecorderMarkedFrameAdded(const FMovieSceneMarkedFrame&in MarkedFrame);
delegate void FOnTakeRecorderPanelChanged();
delegate void FOnTakeRecorderPreInitialize();
delegate void FOnTakeRecorderStarted();
delegate void FOnTakeRecorderStopped();
delegate void FOnTakeRecorderSlateChanged__TakesCoreBlueprintLibrary(FString Slate);
delegate void FOnTakeRecorderTakeNumberChanged__TakesCoreBlueprintLibrary(int TakeNumber);
delegate TArray<FRigVMUserWorkflow> FRigVMUserWorkflowProvider(const UObject InSubject);
delegate void FExecuteCommand(FScriptingCommandInfo CommandInfo);
delegate bool FCanExecuteCommand(FScriptingCommandInfo CommandInfo);
delegate void FToolBoolPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName,
    bool bNewValue);
delegate void FToolEnumPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName,
    uint8 NewValue);
delegate void FToolFloatPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, float64 NewValue);
delegate void FToolIntPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName,
    int NewValue);
delegate void FToolFNamePropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, FName NewValue);
delegate void FToolObjectPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, UObject NewValue);
delegate void FToolPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet, FString PropertyName);
delegate void FToolStringPropertyModifiedDelegate(UScriptableInteractiveToolPropertySet PropertySet,
    FString PropertyName, FString NewValue);
delegate int FPyTestDelegate(int InValue);

namespace SourceControl
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void AsyncQueryFileState(FQueryFileStateDelegate__SourceControlHelpers FileStateCallback, const FString& InFile,
        bool bSilent = false);
}

namespace SequencerTools
{
    FSequencerQuickBindingResult CreateQuickBinding(UMovieSceneSequence InSequence, UObject InObject,
        const FString& InFunctionName, bool bCallInEditor);
    bool RenderMovie(UMovieSceneCapture InCaptureSettings,
        FOnRenderMovieStopped OnFinishedCallback = FOnRenderMovieStopped());
}

// Later engines have these events in `UTakeRecorderSubsystem`, where a second callback may not replace the first.
namespace TakeRecorder
{
    void SetOnTakeRecorderCancelled(FOnTakeRecorderCancelled OnTakeRecorderCancelled = FOnTakeRecorderCancelled());
    void SetOnTakeRecorderFinished(FOnTakeRecorderFinished OnTakeRecorderFinished = FOnTakeRecorderFinished());
    void SetOnTakeRecorderMarkedFrameAdded(
        FOnTakeRecorderMarkedFrameAdded OnTakeRecorderMarkedFrameAdded = FOnTakeRecorderMarkedFrameAdded());
    UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
    void SetOnTakeRecorderPanelChanged(
        FOnTakeRecorderPanelChanged OnTakeRecorderPanelChanged = FOnTakeRecorderPanelChanged());
    void SetOnTakeRecorderPreInitialize(
        FOnTakeRecorderPreInitialize OnTakeRecorderPreInitialize = FOnTakeRecorderPreInitialize());
    void SetOnTakeRecorderStarted(FOnTakeRecorderStarted OnTakeRecorderStarted = FOnTakeRecorderStarted());
    void SetOnTakeRecorderStopped(FOnTakeRecorderStopped OnTakeRecorderStopped = FOnTakeRecorderStopped());
}

namespace TakesCore
{
    UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
    void SetOnTakeRecorderSlateChanged(
        FOnTakeRecorderSlateChanged__TakesCoreBlueprintLibrary OnTakeRecorderSlateChanged =
            FOnTakeRecorderSlateChanged__TakesCoreBlueprintLibrary());
    UFUNCTION(Meta = (CallbackLifetime = "UntilReplaced"))
    void SetOnTakeRecorderTakeNumberChanged(
        FOnTakeRecorderTakeNumberChanged__TakesCoreBlueprintLibrary OnTakeRecorderTakeNumberChanged =
            FOnTakeRecorderTakeNumberChanged__TakesCoreBlueprintLibrary());
}

class URigVMUserWorkflowRegistry : UObject
{
    int RegisterProvider(const UScriptStruct InStruct,
        FRigVMUserWorkflowProvider InProvider = FRigVMUserWorkflowProvider());
}

class UUICommandsScriptingSubsystem : UObject
{
    bool RegisterCommand(FScriptingCommandInfo CommandInfo, FExecuteCommand OnExecuteCommand = FExecuteCommand(),
        bool bOverrideExisting = false);
    bool RegisterCommandChecked(FScriptingCommandInfo CommandInfo, FExecuteCommand OnExecuteCommand = FExecuteCommand(),
        FCanExecuteCommand OnCanExecuteCommand = FCanExecuteCommand(), bool bOverrideExisting = false);
}

class UScriptableInteractiveTool : UObject
{
    UScriptableInteractiveToolPropertySet WatchBoolProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolBoolPropertyModifiedDelegate& OnModified = FToolBoolPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchEnumProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolEnumPropertyModifiedDelegate& OnModified = FToolEnumPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchFloatProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolFloatPropertyModifiedDelegate& OnModified = FToolFloatPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchIntProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName, const FToolIntPropertyModifiedDelegate& OnModified = FToolIntPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchNameProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolFNamePropertyModifiedDelegate& OnModified = FToolFNamePropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchObjectProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolObjectPropertyModifiedDelegate& OnModified = FToolObjectPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName, const FToolPropertyModifiedDelegate& OnModified = FToolPropertyModifiedDelegate());
    UScriptableInteractiveToolPropertySet WatchStringProperty(UScriptableInteractiveToolPropertySet PropertySet,
        FString PropertyName,
        const FToolStringPropertyModifiedDelegate& OnModified = FToolStringPropertyModifiedDelegate());
}

class UPyTestObject : UObject
{
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    int FuncTakingPyTestDelegate(const FPyTestDelegate& InDelegate, const int InValue) const;
}

class UPyTestTypeHint : UObject
{
    FPyTestDelegate& CheckDelegateTypeHints(const FPyTestDelegate& Param1 = FPyTestDelegate());
}
