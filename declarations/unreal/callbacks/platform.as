// Online sessions

event void FEmptyOnlineDelegate();
event void FBlueprintFindSessionsResultDelegate(const TArray<FBlueprintSessionResult>&in Results);

class UAchievementQueryCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UCreateSessionCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UDestroySessionCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UEndMatchCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UEndTurnCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UJoinSessionCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UQuitMatchCallbackProxy : UObject { FEmptyOnlineDelegate OnFailure, OnSuccess; }
class UFindSessionsCallbackProxy : UObject { FBlueprintFindSessionsResultDelegate OnFailure, OnSuccess; }

// The application

event void FApplicationLifetimeDelegate__ApplicationLifecycleComponent();
event void FOnGameUserSettingsUINeedsUpdate();
event void FOnCanvasRenderTargetUpdate(UCanvas Canvas, int Width, int Height);
event void FFunctionalTestEventSignature();

class UApplicationLifecycleComponent : UActorComponent
{
    FApplicationLifetimeDelegate__ApplicationLifecycleComponent ApplicationHasEnteredForegroundDelegate,
        ApplicationHasReactivatedDelegate, ApplicationShouldUnloadResourcesDelegate, ApplicationWillDeactivateDelegate,
        ApplicationWillEnterBackgroundDelegate, ApplicationWillTerminateDelegate;
}

class UGameUserSettings : UObject { FOnGameUserSettingsUINeedsUpdate OnGameUserSettingsUINeedsUpdate; }
namespace UGameUserSettings { UGameUserSettings GetGameUserSettings() property; }
class UCanvasRenderTarget2D : UObject { FOnCanvasRenderTargetUpdate OnCanvasRenderTargetUpdate; }
class AFunctionalTest : AActor { FFunctionalTestEventSignature OnTestPrepare, OnTestStart, OnTestFinished; }

// Other callbacks

delegate bool FViewportDisplayCallback(FText& OutText, FLinearColor& OutColor);
delegate void FOnRequestContentSucceeded(UMobilePendingContent MobilePendingContent);
delegate void FOnRequestContentFailed(FText ErrorText, int ErrorCode);
delegate void FOnContentInstallSucceeded();
delegate void FOnContentInstallFailed(FText ErrorText, int ErrorCode);

struct FAngelscriptDelegateWithPayload
{
    UFUNCTION(Meta = (DelegateBindType = "FSimpleDelegate"))
    void BindUFunction(UObject Object, const FName& FunctionName);
    void BindWithPayload(UObject Object, const FName& FunctionName, const ?&in Payload);
}

class UViewportStatsSubsystem : UObject
{
    int AddDisplayDelegate(const FViewportDisplayCallback& Delegate = FViewportDisplayCallback());
}

namespace MobilePatching
{
    void RequestContent(const FString& RemoteManifestURL, const FString& CloudURL, const FString& InstallDirectory,
        FOnRequestContentSucceeded OnSucceeded = FOnRequestContentSucceeded(),
        FOnRequestContentFailed OnFailed = FOnRequestContentFailed());
}

class UMobilePendingContent : UObject
{
    void StartInstall(FOnContentInstallSucceeded OnSucceeded = FOnContentInstallSucceeded(),
        FOnContentInstallFailed OnFailed = FOnContentInstallFailed());
}
