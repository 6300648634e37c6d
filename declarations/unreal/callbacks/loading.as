// Loading and saving

delegate void FOnSoftObjectLoaded(UObject LoadedObject);
delegate void FOnSoftClassLoaded(UClass LoadedClass);
delegate void FSimpleDelegate();
delegate void FAsyncLoadGameFromSlotDynamicDelegate(FString SlotName, int UserIndex, USaveGame SaveGameObject);
delegate void FAsyncSaveGameToSlotDynamicDelegate(FString SlotName, int UserIndex, bool bSuccess);
delegate void FOnLocalPlayerSaveGameLoaded(ULocalPlayerSaveGame SaveGame);
event void FLevelStreamingVisibilityStatus();
event void FLevelStreamingLoadedStatus();

struct TSoftObjectPtr<T>
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void LoadAsync(FOnSoftObjectLoaded OnLoaded) const;
}

struct TSoftClassPtr<T>
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void LoadAsync(FOnSoftClassLoaded OnLoaded) const;
}

class UAssetManager : UObject
{
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate", CallbackLifetime = "Once"))
    void CallOrRegister_OnCompletedInitialScan(UObject Object, const FName& FunctionName);
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate", CallbackLifetime = "Once"))
    void LoadPrimaryAsset(const FPrimaryAssetId& AssetToLoad, const TArray<FName>& LoadBundles, int Priority = 0,
        UObject OptionalCallbackObject = nullptr, FName OptionalFinishedCallbackFunctionName = NAME_None,
        FName OptionalCanceledCallbackName = NAME_None);
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate", CallbackLifetime = "Once"))
    void LoadPrimaryAssets(const TArray<FPrimaryAssetId>& AssetsToLoad, const TArray<FName>& LoadBundles,
        int Priority = 0, UObject OptionalCallbackObject = nullptr,
        FName OptionalFinishedCallbackFunctionName = NAME_None, FName OptionalCanceledCallbackName = NAME_None);
}

namespace Gameplay
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void AsyncLoadGameFromSlot(const FString& SlotName, const int UserIndex,
        FAsyncLoadGameFromSlotDynamicDelegate Delegate = FAsyncLoadGameFromSlotDynamicDelegate());
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void AsyncSaveGameToSlot(USaveGame SaveGameObject, const FString& SlotName, const int UserIndex,
        FAsyncSaveGameToSlotDynamicDelegate Delegate = FAsyncSaveGameToSlotDynamicDelegate());
}

class USaveGame : UObject {}
class ULocalPlayerSaveGame : USaveGame {}

namespace ULocalPlayerSaveGame
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    bool AsyncLoadOrCreateSaveGameForLocalPlayer(TSubclassOf<ULocalPlayerSaveGame> SaveGameClass,
        APlayerController LocalPlayerController, const FString& SlotName,
        FOnLocalPlayerSaveGameLoaded Delegate = FOnLocalPlayerSaveGameLoaded());
}

class ULevelStreaming : UObject
{
    FLevelStreamingVisibilityStatus OnLevelHidden, OnLevelShown;
    FLevelStreamingLoadedStatus OnLevelLoaded, OnLevelUnloaded;
}

class ULevelStreamingDynamic : ULevelStreaming {}

namespace ULevelStreamingDynamic
{
    ULevelStreamingDynamic LoadLevelInstance(FString LevelName, FVector Location, FRotator Rotation, bool& bOutSuccess,
        const FString& OptionalLevelNameOverride = "",
        TSubclassOf<ULevelStreamingDynamic> OptionalLevelStreamingClass = nullptr, bool bLoadAsTempPackage = false);
    ULevelStreamingDynamic LoadLevelInstanceBySoftObjectPtr(TSoftObjectPtr<UWorld> Level, FVector Location,
        FRotator Rotation, bool& bOutSuccess, const FString& OptionalLevelNameOverride = "",
        TSubclassOf<ULevelStreamingDynamic> OptionalLevelStreamingClass = nullptr, bool bLoadAsTempPackage = false);
}

event void FOnDataLayerInstanceRuntimeStateChanged(const UDataLayerInstance DataLayer, EDataLayerRuntimeState State);
class UDataLayerManager : UObject { FOnDataLayerInstanceRuntimeStateChanged OnDataLayerInstanceRuntimeStateChanged; }

// Async actions

event void FOnAsyncHandleSaveGame(USaveGame SaveGame, bool bSuccess);
event void FOnPrimaryAssetLoaded(UObject Loaded);
event void FOnPrimaryAssetClassLoaded(TSubclassOf<UObject> Loaded);
event void FOnPrimaryAssetListLoaded(const TArray<UObject>&in Loaded);
event void FOnPrimaryAssetClassListLoaded(const TArray<TSubclassOf<UObject>>&in Loaded);
event void FOnPrimaryAssetBundlesChanged();
event void FDownloadImageDelegate(UTexture2DDynamic Texture);

class UAsyncActionHandleSaveGame : UObject { FOnAsyncHandleSaveGame Completed; }
class UAsyncActionLoadPrimaryAsset : UObject { FOnPrimaryAssetLoaded Completed; }
class UAsyncActionLoadPrimaryAssetClass : UObject { FOnPrimaryAssetClassLoaded Completed; }
class UAsyncActionLoadPrimaryAssetList : UObject { FOnPrimaryAssetListLoaded Completed; }
class UAsyncActionLoadPrimaryAssetClassList : UObject { FOnPrimaryAssetClassListLoaded Completed; }
class UAsyncActionChangePrimaryAssetBundles : UObject { FOnPrimaryAssetBundlesChanged Completed; }
class UAsyncTaskDownloadImage : UObject { FDownloadImageDelegate OnFail, OnSuccess; }

// Data layers and latent loads

delegate void FOnAssetLoaded__KismetSystemLibrary(UObject Loaded);
delegate void FOnAssetClassLoaded__KismetSystemLibrary(TSubclassOf<UObject> Loaded);

class UDataLayerSubsystem : UObject { FOnDataLayerRuntimeStateChanged OnDataLayerRuntimeStateChanged; }
