// Animation

event void FOnAnimInitialized();
event void FOnAllMontageInstancesEndedMCDelegate();
event void FOnMontageBlendingOutStartedMCDelegate(UAnimMontage Montage, bool bInterrupted);
event void FOnMontageEndedMCDelegate(UAnimMontage Montage, bool bInterrupted);
event void FOnMontageStartedMCDelegate(UAnimMontage Montage);
event void FOnMontageBlendedInEndedMCDelegate(UAnimMontage Montage);
event void FOnMontagePlayDelegate(FName NotifyName);
event void FFlipbookFinishedPlaySignature();
event void FControlRigComponentDelegate(UControlRigComponent Component);

class USkeletalMeshComponent : USkinnedMeshComponent
{
    FOnAnimInitialized OnAnimInitialized;
    FConstraintBrokenSignature OnConstraintBroken;
    FPlasticDeformationEventSignature OnPlasticDeformation;
}

class UAnimInstance : UObject
{
    FOnAllMontageInstancesEndedMCDelegate OnAllMontageInstancesEnded;
    FOnMontageBlendingOutStartedMCDelegate OnMontageBlendingOut;
    FOnMontageEndedMCDelegate OnMontageEnded;
    FOnMontageStartedMCDelegate OnMontageStarted;
    FOnMontageBlendedInEndedMCDelegate OnMontageBlendedIn;
}

class UPlayMontageCallbackProxy : UObject
{
    FOnMontagePlayDelegate OnBlendOut, OnCompleted, OnInterrupted, OnNotifyBegin, OnNotifyEnd;
}

class UPaperFlipbookComponent : UMeshComponent { FFlipbookFinishedPlaySignature OnFinishedPlaying; }

class UControlRigComponent : UPrimitiveComponent
{
    FControlRigComponentDelegate OnPreInitializeDelegate, OnPostInitializeDelegate, OnPreConstructionDelegate,
        OnPostConstructionDelegate, OnPreForwardsSolveDelegate, OnPostForwardsSolveDelegate;
}

// Effects

event void FOnNiagaraSystemFinished(UNiagaraComponent PSystem);
event void FParticleBurstSignature(FName EventName, float32 EmitterTime, int ParticleCount);
event void FParticleCollisionSignature(FName EventName, float32 EmitterTime, int ParticleTime, FVector Location,
    FVector Velocity, FVector Direction, FVector Normal, FName BoneName, UPhysicalMaterial PhysMat);
event void FParticleDeathSignature(FName EventName, float32 EmitterTime, int ParticleTime, FVector Location,
    FVector Velocity, FVector Direction);
event void FParticleSpawnSignature(FName EventName, float32 EmitterTime, FVector Location, FVector Velocity);
event void FOnSystemFinished(UParticleSystemComponent PSystem);

class UNiagaraComponent : UPrimitiveComponent { FOnNiagaraSystemFinished OnSystemFinished; }

class UParticleSystemComponent : UPrimitiveComponent
{
    FParticleBurstSignature OnParticleBurst;
    FParticleCollisionSignature OnParticleCollide;
    FParticleDeathSignature OnParticleDeath;
    FParticleSpawnSignature OnParticleSpawn;
    FOnSystemFinished OnSystemFinished;
}

class AEmitter : AActor
{
    FParticleBurstSignature OnParticleBurst;
    FParticleCollisionSignature OnParticleCollide;
    FParticleDeathSignature OnParticleDeath;
    FParticleSpawnSignature OnParticleSpawn;
}

namespace Niagara
{
    UNiagaraComponent SpawnSystemAtLocation(UNiagaraSystem SystemTemplate, FVector Location,
        FRotator Rotation = FRotator(), FVector Scale = FVector(1, 1, 1), bool bAutoDestroy = true,
        bool bAutoActivate = true, ENCPoolMethod PoolingMethod = ENCPoolMethod::None, bool bPreCullCheck = true);
    UNiagaraComponent SpawnSystemAttached(UNiagaraSystem SystemTemplate, USceneComponent AttachToComponent,
        FName AttachPointName, FVector Location, FRotator Rotation, EAttachLocation LocationType, bool bAutoDestroy,
        bool bAutoActivate = true, ENCPoolMethod PoolingMethod = ENCPoolMethod::None, bool bPreCullCheck = true);
}

// Sequences and media

event void FOnMovieSceneSequencePlayerEvent();
event void FOnLevelSequencePlayerCameraCutEvent(UCameraComponent CameraComponent);
event void FOnMediaPlayerMediaEvent();
event void FOnMediaPlayerMediaOpenFailed(FString FailedUrl);
event void FOnMediaPlayerMediaOpened(FString OpenedUrl);

class UMovieSceneSequencePlayer : UObject
{
    FOnMovieSceneSequencePlayerEvent OnFinished, OnPause, OnPlay, OnPlayReverse, OnStop;
}

class ULevelSequencePlayer : UMovieSceneSequencePlayer { FOnLevelSequencePlayerCameraCutEvent OnCameraCut; }
class UActorSequencePlayer : UMovieSceneSequencePlayer {}

class UMediaPlayer : UObject
{
    FOnMediaPlayerMediaEvent OnEndReached, OnMediaClosed, OnMetadataChanged, OnPlaybackResumed, OnPlaybackSuspended,
        OnSeekCompleted, OnTracksChanged;
    FOnMediaPlayerMediaOpenFailed OnMediaOpenFailed;
    FOnMediaPlayerMediaOpened OnMediaOpened;
}

namespace ULevelSequencePlayer
{
    ULevelSequencePlayer CreateLevelSequencePlayer(ULevelSequence LevelSequence,
        FMovieSceneSequencePlaybackSettings Settings, ALevelSequenceActor& OutActor);
}
