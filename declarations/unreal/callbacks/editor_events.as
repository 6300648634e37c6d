// Levels and actors in the editor

event void FOnEditNewActorsDropped(const TArray<UObject>&in DroppedObjects, const TArray<AActor>&in DroppedActors);
event void FOnEditNewActorsPlaced(UObject ObjectToUse, const TArray<AActor>&in PlacedActors);
event void FOnEditCutActorsBegin();
event void FOnEditCutActorsEnd();
event void FOnEditCopyActorsBegin();
event void FOnEditCopyActorsEnd();
event void FOnEditPasteActorsBegin();
event void FOnEditPasteActorsEnd();
event void FOnDuplicateActorsEnd();
event void FOnDeleteActorsBegin();
event void FOnDeleteActorsEnd();
event void FOnLevelEditorEditorCameraMoved(const FVector&in Location, const FRotator&in Rotation,
    ELevelViewportType ViewportType, int ViewIndex);
event void FOnLevelEditorMapChanged(int MapChangeEventFlags);
event void FOnLevelEditorMapOpened(FString Filename, bool bAsTemplate);
event void FOnLevelEditorPostSaveWorld(int SaveFlags, UWorld SavedWorld, bool bSuccess);
event void FOnLevelEditorPreSaveWorld(int SaveFlags, UWorld SavedWorld);
event void FOnPreChangeDynamic__TypedElementSelectionSet(const UTypedElementSelectionSet SelectionSet);
event void FOnChangeDynamic__TypedElementSelectionSet(const UTypedElementSelectionSet SelectionSet);
event void FOnDuplicateActorsBegin();

class UEditorActorSubsystem : UObject
{
    FOnEditNewActorsDropped OnNewActorsDropped;
    FOnEditNewActorsPlaced OnNewActorsPlaced;
    FOnEditCutActorsBegin OnEditCutActorsBegin, OnDuplicateActorsBegin;
    FOnEditCutActorsEnd OnEditCutActorsEnd;
    FOnEditCopyActorsBegin OnEditCopyActorsBegin;
    FOnEditCopyActorsEnd OnEditCopyActorsEnd;
    FOnEditPasteActorsBegin OnEditPasteActorsBegin;
    FOnEditPasteActorsEnd OnEditPasteActorsEnd;
    FOnDuplicateActorsEnd OnDuplicateActorsEnd;
    FOnDeleteActorsBegin OnDeleteActorsBegin;
    FOnDeleteActorsEnd OnDeleteActorsEnd;
}

class ULevelEditorSubsystem : UObject
{
    FOnLevelEditorEditorCameraMoved OnEditorCameraMoved;
    FOnLevelEditorMapChanged OnMapChanged;
    FOnLevelEditorMapOpened OnMapOpened;
    FOnLevelEditorPostSaveWorld OnPostSaveWorld;
    FOnLevelEditorPreSaveWorld OnPreSaveWorld;
}

class UTypedElementSelectionSet : UObject
{
    FOnPreChangeDynamic__TypedElementSelectionSet OnPreSelectionChange;
    FOnChangeDynamic__TypedElementSelectionSet OnSelectionChange;
}

// Assets

delegate FText FGetHighlightTextDelegate();
delegate void FOnObjectImportDoneDynamic(UObject Object);
delegate void FOnImportDoneDynamic(const TArray<UObject>&in Objects);
event void FOnAssetPreImport_Dyn__ImportSubsystem(UFactory Factory, UClass AssetClass, UObject Parent,
    const FName&in AssetName, FString Type);
event void FOnAssetPostImport_Dyn__ImportSubsystem(UFactory Factory, UObject CreatedObject);
event void FOnAssetReimport_Dyn__ImportSubsystem(UObject CreatedObject);
event void FOnAssetPostLODImport_Dyn__ImportSubsystem(UObject Object, int LODIndex);
delegate void FOnExtractAssetFromFileDynamic__EditorAssetSubsystem(const TArray<FString>&in Files,
    TArray<FAssetData>& Assets);
delegate void FAdvancedCopyCompletedEvent(bool bSuccess, const TArray<FAssetRenameData>&in CopiedAssets);

struct FAssetThumbnailWidgetSettings { FGetHighlightTextDelegate HighlightedTextDelegate; }

struct FImportAssetParameters
{
    FOnObjectImportDoneDynamic OnAssetDone, OnSceneObjectDone;
    FOnImportDoneDynamic OnAssetsImportDone, OnSceneImportDone;
}

class UImportSubsystem : UObject
{
    FOnAssetPreImport_Dyn__ImportSubsystem OnAssetPreImport;
    FOnAssetPostImport_Dyn__ImportSubsystem OnAssetPostImport;
    FOnAssetReimport_Dyn__ImportSubsystem OnAssetReimport;
    FOnAssetPostLODImport_Dyn__ImportSubsystem OnAssetPostLODImport;
}

class UEditorAssetSubsystem : UObject
{
    void AddOnExtractAssetFromFile(
        FOnExtractAssetFromFileDynamic__EditorAssetSubsystem Delegate =
            FOnExtractAssetFromFileDynamic__EditorAssetSubsystem());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void RemoveOnExtractAssetFromFile(
        FOnExtractAssetFromFileDynamic__EditorAssetSubsystem Delegate =
            FOnExtractAssetFromFileDynamic__EditorAssetSubsystem());
}

class UAssetTools : UObject
{
    void BeginAdvancedCopyPackages(const TArray<FName>& InputNamesToCopy, const FString& TargetPath,
        const FAdvancedCopyCompletedEvent& OnCopyComplete = FAdvancedCopyCompletedEvent()) const;
}

// Editor utilities and menus

delegate bool FToolMenuDynamicCanExecuteAction(const FToolMenuContext&in Context);
delegate void FToolMenuDynamicExecuteAction(const FToolMenuContext&in Context);
delegate ECheckBoxState FToolMenuDynamicGetActionCheckState(const FToolMenuContext&in Context);
delegate bool FToolMenuDynamicIsActionButtonVisible(const FToolMenuContext&in Context);
event void FOnAsyncCaptureSceneComplete(UTextureRenderTarget2D Texture);
event void FAsyncDelayComplete();
event void FAsyncEditorWaitForGameWorldEvent(UWorld GameWorld);
event void FOnExportImageAsyncComplete(bool bSuccess);
event void FOnEditorUtilityTaskDynamicDelegate(UEditorUtilityTask Task);
event void FForEachActorIteratorSignature(AActor Actor, int Index);
event void FForEachAssetIteratorSignature(UObject Asset, int Index);
event void FOnEditorUtilityPIEEvent(bool bIsSimulating);
event void FOnPropertyValueChanged(FName PropertyName);
delegate bool FToolMenuDynamicIsActionChecked(const FToolMenuContext&in Context);

struct FToolDynamicUIAction
{
    FToolMenuDynamicCanExecuteAction CanExecuteAction;
    FToolMenuDynamicExecuteAction ExecuteAction;
    FToolMenuDynamicGetActionCheckState GetActionCheckState;
    FToolMenuDynamicIsActionButtonVisible IsActionVisibleDelegate;
}

class UAsyncCaptureScene : UObject { FOnAsyncCaptureSceneComplete Complete; }
class UAsyncEditorDelay : UObject { FAsyncDelayComplete Complete; }
class UAsyncEditorWaitForGameWorld : UObject { FAsyncEditorWaitForGameWorldEvent Complete; }
class UAsyncImageExport : UObject { FOnExportImageAsyncComplete Complete; }
class UAsyncRegisterAndExecuteTask : UObject { FOnEditorUtilityTaskDynamicDelegate OnFinished; }

class UDEPRECATED_GlobalEditorUtilityBase : UObject
{
    FForEachActorIteratorSignature OnEachSelectedActor;
    FForEachAssetIteratorSignature OnEachSelectedAsset;
}

class UEditorUtilitySubsystem : UObject { FOnEditorUtilityPIEEvent OnBeginPIE, OnEndPIE; }
class UPropertyViewBase : UWidget { FOnPropertyValueChanged OnPropertyChanged; }

// Animation tools

delegate bool FRigVMPeformUserWorkflowDynamicDelegate(const URigVMUserWorkflowOptions Options, UObject Controller);
event void FRigVMGraphModifiedDynamicEvent(ERigVMGraphNotifType NotifType, URigVMGraph Graph, UObject Subject);
event void FTakeRecorderCancelled();
event void FTakeRecorderFinished(ULevelSequence SequenceAsset);
event void FTakeRecorderMarkedFrameAdded(const FMovieSceneMarkedFrame&in MarkedFrame);
event void FTakeRecorderPreInitialize();
event void FTakeRecorderStarted();
event void FTakeRecorderStopped();
delegate void FOnPastedFunctionCallNode__NiagaraClipboardFunction(UNiagaraNodeFunctionCall Node);
delegate bool FRigVMAssetDataFilterDynamic(FAssetData AssetData);
delegate bool FRigVMBlueprintFilterDynamic(const URigVMBlueprint Blueprint,
    TArray<FRigVMBlueprintLoadLogEntry> LogDuringLoad);
delegate bool FRigVMNodeFilterDynamic(const URigVMBlueprint Blueprint, const URigVMNode Node);
delegate void FOnNotifyReplaced(const UAnimNotify OldNotify, const UAnimNotify NewNotify);
delegate void FOnNotifyStateReplaced(const UAnimNotifyState OldNotifyState, const UAnimNotifyState NewNotifyState);
event void FOnNiagaraScriptCompilationComplete();
event void FSequencerOutlinerSelectionChanged();

struct FRigVMUserWorkflow { FRigVMPeformUserWorkflowDynamicDelegate OnPerformWorkflow; }
class UAnimDataModel : UObject { FAnimDataModelModifiedDynamicEvent ModifiedEvent; }
class UAnimationSequencerDataModel : UObject { FAnimDataModelModifiedDynamicEvent ModifiedEvent; }
class URigVMController : UObject { FRigVMGraphModifiedDynamicEvent ModifiedEvent; }

class UTakeRecorderSubsystem : UObject
{
    FTakeRecorderCancelled TakeRecorderCancelled;
    FTakeRecorderFinished TakeRecorderFinished;
    FTakeRecorderMarkedFrameAdded TakeRecorderMarkedFrameAdded;
    FTakeRecorderPreInitialize TakeRecorderPreInitialize;
    FTakeRecorderStarted TakeRecorderStarted;
    FTakeRecorderStopped TakeRecorderStopped;
}

namespace Animation
{
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void ReplaceAnimNotifies(UAnimSequenceBase AnimationSequenceBase, TSubclassOf<UAnimNotify> OldNotifyClass,
        TSubclassOf<UAnimNotify> NewNotifyClass, FOnNotifyReplaced OnNotifyReplaced = FOnNotifyReplaced());
    UFUNCTION(Meta = (CallbackLifetime = "Call"))
    void ReplaceAnimNotifyStates(UAnimSequenceBase AnimationSequenceBase, TSubclassOf<UAnimNotifyState> OldNotifyClass,
        TSubclassOf<UAnimNotifyState> NewNotifyClass,
        FOnNotifyStateReplaced OnNotifyStateReplaced = FOnNotifyStateReplaced());
}

// The Python plugin's tests

event void FPyTestMulticastDelegate(FString Text);
event void FOnNameCollisionDelegate__PyTestStructDelegate(const FPyTestStruct&in Value);
delegate void FPyTestSlateTickDelegate(float32 DeltaTime);
event void FOnNameCollisionDelegate__PyTestVectorDelegate(const FVector2D&in Value);

class UPyTestObject : UObject
{
    FPyTestDelegate Delegate;
    FPyTestMulticastDelegate MulticastDelegate;
}

class UPyTestStructDelegate : UObject { FOnNameCollisionDelegate__PyTestStructDelegate OnNameCollisionTestDelegate; }

class UPyTestTypeHint : UObject
{
    FPyTestDelegate DelegateProp;
    FPyTestMulticastDelegate MulticastDelegateProp;
    FPyTestSlateTickDelegate SlateTickDelegate;
}

class UPyTestVectorDelegate : UObject { FOnNameCollisionDelegate__PyTestVectorDelegate OnNameCollisionTestDelegate; }
