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
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void RequestContent(const FString& RemoteManifestURL, const FString& CloudURL, const FString& InstallDirectory,
        FOnRequestContentSucceeded OnSucceeded = FOnRequestContentSucceeded(),
        FOnRequestContentFailed OnFailed = FOnRequestContentFailed());
}

class UMobilePendingContent : UObject
{
    UFUNCTION(Meta = (CallbackLifetime = "Once"))
    void StartInstall(FOnContentInstallSucceeded OnSucceeded = FOnContentInstallSucceeded(),
        FOnContentInstallFailed OnFailed = FOnContentInstallFailed());
}

// The device

event void FAndroidPermissionDynamicDelegate(const TArray<FString>&in Permissions, const TArray<bool>&in GrantResults);
event void FAppleImageConversionDelegate(const FAppleImageUtilsImageConversionResult&in ConversionResult);
event void FApplicationStartupArgumentsDelegate__ApplicationLifecycleComponent(
    const TArray<FString>&in StartupArguments);
event void FOnLowPowerModeDelegate__ApplicationLifecycleComponent(bool bInLowPowerMode);
event void FOnTemperatureChangeDelegate__ApplicationLifecycleComponent(ETemperatureSeverityType Severity);
event void FLocationServicesData_OnLocationChanged(FLocationServicesData LocationData);
event void FPlatformEventDelegate__PlatformEventsComponent();
event void FPlatformFailedToRegisterForRemoteNotificationsDelegate__PlatformGameInstance(FString Error);
event void FPlatformDelegate__PlatformGameInstance();
event void FPlatformReceivedLocalNotificationDelegate__PlatformGameInstance(FString ActivationEvent, int FireDate,
    EApplicationState AppState);
event void FPlatformReceivedRemoteNotificationDelegate__PlatformGameInstance(FString Payload,
    EApplicationState AppState);
event void FPlatformScreenOrientationChangedDelegate__PlatformGameInstance(EScreenOrientation Orientation);
event void FPlatformStartupArgumentsDelegate__PlatformGameInstance(const TArray<FString>&in StartupArguments);
event void FPlatformRegisteredForRemoteNotificationsDelegate__PlatformGameInstance(const TArray<uint8>&in Token);
event void FPlatformRegisteredForUserNotificationsDelegate__PlatformGameInstance(int Types);

class UAndroidPermissionCallbackProxy : UObject
{
    FAndroidPermissionDynamicDelegate OnPermissionsGrantedDynamicDelegate;
}

class UAppleImageUtilsBaseAsyncTaskBlueprintProxy : UObject { FAppleImageConversionDelegate OnFailure, OnSuccess; }

class UApplicationLifecycleComponent : UActorComponent
{
    FApplicationStartupArgumentsDelegate__ApplicationLifecycleComponent ApplicationReceivedStartupArgumentsDelegate;
    FOnLowPowerModeDelegate__ApplicationLifecycleComponent OnLowPowerModeDelegate;
    FOnTemperatureChangeDelegate__ApplicationLifecycleComponent OnTemperatureChangeDelegate;
}

class ULocationServicesImpl : UObject { FLocationServicesData_OnLocationChanged OnLocationChanged; }

class UPlatformEventsComponent : UActorComponent
{
    FPlatformEventDelegate__PlatformEventsComponent PlatformChangedToLaptopModeDelegate,
        PlatformChangedToTabletModeDelegate;
}

class UPlatformGameInstance : UGameInstance
{
    FPlatformFailedToRegisterForRemoteNotificationsDelegate__PlatformGameInstance
        ApplicationFailedToRegisterForRemoteNotificationsDelegate;
    FPlatformDelegate__PlatformGameInstance ApplicationHasEnteredForegroundDelegate, ApplicationHasReactivatedDelegate,
        ApplicationShouldUnloadResourcesDelegate, ApplicationWillDeactivateDelegate,
        ApplicationWillEnterBackgroundDelegate, ApplicationWillTerminateDelegate;
    FPlatformReceivedLocalNotificationDelegate__PlatformGameInstance ApplicationReceivedLocalNotificationDelegate;
    FPlatformReceivedRemoteNotificationDelegate__PlatformGameInstance ApplicationReceivedRemoteNotificationDelegate;
    FPlatformScreenOrientationChangedDelegate__PlatformGameInstance
        ApplicationReceivedScreenOrientationChangedNotificationDelegate;
    FPlatformStartupArgumentsDelegate__PlatformGameInstance ApplicationReceivedStartupArgumentsDelegate;
    FPlatformRegisteredForRemoteNotificationsDelegate__PlatformGameInstance
        ApplicationRegisteredForRemoteNotificationsDelegate;
    FPlatformRegisteredForUserNotificationsDelegate__PlatformGameInstance
        ApplicationRegisteredForUserNotificationsDelegate;
}

// Tests, console variables and images

event void FFunctionalTestAISpawned(AAIController Controller, APawn Pawn);
delegate void FOnImageWriteComplete(bool bSuccess);
event void FOnDataDrivenCVarChanged__DataDrivenCVarEngineSubsystem(FString CVarName);

class AFunctionalAITestBase : AFunctionalTest
{
    FFunctionalTestAISpawned OnAISpawned;
    FFunctionalTestEventSignature OnAllAISPawned;
}

struct FImageWriteOptions { FOnImageWriteComplete OnComplete; }

class UDataDrivenCVarEngineSubsystem : UObject
{
    FOnDataDrivenCVarChanged__DataDrivenCVarEngineSubsystem OnDataDrivenCVarDelegate;
}

class UFunctionalTestingManager : UObject { FFunctionalTestEventSignature OnSetupTests, OnTestsBegin, OnTestsComplete; }
