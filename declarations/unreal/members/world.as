// The world, and the functions that find or spawn the objects that scripts bind to.

class UWorld : UObject
{
    AGameStateBase GetGameState() const property;
    UGameInstance GetGameInstance() const property;
    ULevel GetPersistentLevel() const property;
    float64 GetTimeSeconds() const property;
    float64 GetRealTimeSeconds() const property;
    float32 GetDeltaSeconds() const property;
}

namespace Gameplay
{
    UGameInstance GetGameInstance() property;
    AGameModeBase GetGameMode() property;
    AGameStateBase GetGameState() property;
    APlayerController GetPlayerController(int PlayerIndex);
    APawn GetPlayerPawn(int PlayerIndex);
    ACharacter GetPlayerCharacter(int PlayerIndex);
    APlayerState GetPlayerState(int PlayerStateIndex);
    APlayerCameraManager GetPlayerCameraManager(int PlayerIndex);
    UFUNCTION(Meta = (DeterminesOutputType = "ActorClass"))
    AActor GetActorOfClass(TSubclassOf<AActor> ActorClass);
    ULevelStreaming GetStreamingLevel(FName PackageName);
    float64 GetTimeSeconds() property;
    float64 GetWorldDeltaSeconds() property;
    UFUNCTION(Meta = (DeterminesOutputType = "SaveGameClass"))
    USaveGame CreateSaveGameObject(TSubclassOf<USaveGame> SaveGameClass);
    USaveGame LoadGameFromSlot(const FString& SlotName, const int UserIndex);
    UAudioComponent CreateSound2D(USoundBase Sound, float32 VolumeMultiplier = 1, float32 PitchMultiplier = 1,
        float32 StartTime = 0, USoundConcurrency ConcurrencySettings = nullptr,
        bool bPersistAcrossLevelTransition = false, bool bAutoDestroy = true);
    UAudioComponent SpawnSound2D(USoundBase Sound, float32 VolumeMultiplier = 1, float32 PitchMultiplier = 1,
        float32 StartTime = 0, USoundConcurrency ConcurrencySettings = nullptr,
        bool bPersistAcrossLevelTransition = false, bool bAutoDestroy = true);
    UAudioComponent SpawnSoundAtLocation(USoundBase Sound, FVector Location, FRotator Rotation = FRotator(),
        float32 VolumeMultiplier = 1, float32 PitchMultiplier = 1, float32 StartTime = 0,
        USoundAttenuation AttenuationSettings = nullptr, USoundConcurrency ConcurrencySettings = nullptr,
        bool bAutoDestroy = true);
    UAudioComponent SpawnSoundAttached(USoundBase Sound, USceneComponent AttachToComponent,
        FName AttachPointName = NAME_None, FVector Location = FVector(), FRotator Rotation = FRotator(),
        EAttachLocation LocationType = EAttachLocation::KeepRelativeOffset, bool bStopWhenAttachedToDestroyed = false,
        float32 VolumeMultiplier = 1, float32 PitchMultiplier = 1, float32 StartTime = 0,
        USoundAttenuation AttenuationSettings = nullptr, USoundConcurrency ConcurrencySettings = nullptr,
        bool bAutoDestroy = true);
    UDecalComponent SpawnDecalAtLocation(UMaterialInterface DecalMaterial, FVector DecalSize, FVector Location,
        FRotator Rotation = FRotator(-90, 0, 0), float32 LifeSpan = 0);
    UParticleSystemComponent SpawnEmitterAtLocation(UParticleSystem EmitterTemplate, FVector Location,
        FRotator Rotation = FRotator(), FVector Scale = FVector(1, 1, 1), bool bAutoDestroy = true,
        EPSCPoolMethod PoolingMethod = EPSCPoolMethod::None, bool bAutoActivateSystem = true);
    UParticleSystemComponent SpawnEmitterAttached(UParticleSystem EmitterTemplate, USceneComponent AttachToComponent,
        FName AttachPointName = NAME_None, FVector Location = FVector(), FRotator Rotation = FRotator(),
        FVector Scale = FVector(1, 1, 1), EAttachLocation LocationType = EAttachLocation::KeepRelativeOffset,
        bool bAutoDestroy = true, EPSCPoolMethod PoolingMethod = EPSCPoolMethod::None, bool bAutoActivate = true);
}

struct FDateTime {}
struct FGuid {}

namespace FDateTime
{
    FDateTime Now();
    FDateTime UtcNow();
    FDateTime Today();
}

namespace FGuid
{
    FGuid NewGuid();
}
