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

// Bink, predictions and captured effects

event void FOnCaptureComplete__AsyncNiagaraCaptureSimCache(bool bSuccess);
event void FOnBinkMediaPlayerMediaClosed();
event void FOnBinkMediaPlayerMediaOpened(FString OpenedUrl);
event void FOnBinkMediaPlayerMediaReachedEnd();
event void FOnBinkMediaPlayerMediaEvent();
event void FMovieSceneActorPredictionFailure();
event void FMovieSceneActorPredictionResult(FTransform PredictedTransform);
delegate void FOnLevelSequenceLoaded__LevelSequenceActor();

class UAsyncNiagaraCaptureSimCache : UObject { FOnCaptureComplete__AsyncNiagaraCaptureSimCache CaptureComplete; }

class UBinkMediaPlayer : UObject
{
    FOnBinkMediaPlayerMediaClosed OnMediaClosed;
    FOnBinkMediaPlayerMediaOpened OnMediaOpened;
    FOnBinkMediaPlayerMediaReachedEnd OnMediaReachedEnd;
    FOnBinkMediaPlayerMediaEvent OnPlaybackSuspended;
}

class UMovieSceneAsyncAction_SequencePrediction : UObject
{
    FMovieSceneActorPredictionFailure Failure;
    FMovieSceneActorPredictionResult Result;
}

// Rigs and constraints

event void FOnConstraintAddedToSystem__ConstraintSubsystem(UConstraintSubsystem Subsystem,
    UTickableConstraint Constraint);
event void FOnConstraintRemovedFromSystem__ConstraintSubsystem(UConstraintSubsystem Subsystem,
    UTickableConstraint Constraint, bool bDoNotCompensate);
event void FOnConstraintAdded__ConstraintsManager(UConstraintsManager Manager, UTickableConstraint Constraint);
event void FOnConstraintRemoved__ConstraintsManager(UConstraintsManager Manager, UTickableConstraint Constraint,
    bool bDoNotCompensate);
event void FOnControlSelectedBP__ControlRig(UControlRig Rig, const FRigControlElement&in Control, bool bSelected);
event void FRigHierarchyModifiedDynamicEvent(ERigHierarchyNotification NotifType, URigHierarchy Hierarchy,
    FRigElementKey Subject);
delegate void FPostEvaluateAnimEvent();
event void FOnBoneTransformsFinalized();

class UConstraintSubsystem : UObject
{
    FOnConstraintAddedToSystem__ConstraintSubsystem OnConstraintAddedToSystem_BP;
    FOnConstraintRemovedFromSystem__ConstraintSubsystem OnConstraintRemovedFromSystem_BP;
}

class UConstraintsManager : UObject
{
    FOnConstraintAdded__ConstraintsManager OnConstraintAdded_BP;
    FOnConstraintRemoved__ConstraintsManager OnConstraintRemoved_BP;
}

class UControlRig : UObject { FOnControlSelectedBP__ControlRig OnControlSelected_BP; }
class URigHierarchy : UObject { FRigHierarchyModifiedDynamicEvent ModifiedEvent; }
