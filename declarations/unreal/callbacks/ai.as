// AI

event void FAIMoveCompletedSignature(FAIRequestID RequestID, EPathFollowingResult Result);
event void FOAISimpleDelegate(EPathFollowingResult MovementResult);
event void FMoveTaskCompletedSignature(EPathFollowingResult Result, AAIController AIController);
event void FGenericGameplayTaskDelegate__GameplayTask();
event void FPerceptionUpdatedDelegate(const TArray<AActor>&in UpdatedActors);
event void FActorPerceptionForgetUpdatedDelegate(AActor Actor);
event void FActorPerceptionInfoUpdatedDelegate(const FActorPerceptionUpdateInfo&in UpdateInfo);
event void FActorPerceptionUpdatedDelegate(AActor Actor, FAIStimulus Stimulus);
event void FHearNoiseDelegate__PawnSensingComponent(APawn Instigator, const FVector&in Location, float32 Volume);
event void FSeePawnDelegate__PawnSensingComponent(APawn Pawn);
event void FEQSQueryDoneSignature__EnvQueryInstanceBlueprintWrapper(UEnvQueryInstanceBlueprintWrapper QueryInstance,
    EEnvQueryStatus QueryStatus);
event void FSmartLinkReachedSignature(AActor MovingActor, const FVector&in DestinationPoint);
event void FOnNavDataGenericEvent(ANavigationData NavData);
event void FOnNavigationPathUpdated(UNavigationPath AffectedPath, ENavPathEvent PathEvent);

class AAIController : AController { FAIMoveCompletedSignature ReceiveMoveCompleted; }
class UAIAsyncTaskBlueprintProxy : UObject { FOAISimpleDelegate OnFail, OnSuccess; }

class UAITask_MoveTo : UGameplayTask
{
    FMoveTaskCompletedSignature OnMoveFinished;
    FGenericGameplayTaskDelegate__GameplayTask OnRequestFailed;
}

class UAIPerceptionComponent : UActorComponent
{
    FPerceptionUpdatedDelegate OnPerceptionUpdated;
    FActorPerceptionForgetUpdatedDelegate OnTargetPerceptionForgotten;
    FActorPerceptionInfoUpdatedDelegate OnTargetPerceptionInfoUpdated;
    FActorPerceptionUpdatedDelegate OnTargetPerceptionUpdated;
}

class UPawnSensingComponent : UActorComponent
{
    FHearNoiseDelegate__PawnSensingComponent OnHearNoise;
    FSeePawnDelegate__PawnSensingComponent OnSeePawn;
}

class UEnvQueryInstanceBlueprintWrapper : UObject
{
    FEQSQueryDoneSignature__EnvQueryInstanceBlueprintWrapper OnQueryFinishedEvent;
}

class ANavLinkProxy : AActor { FSmartLinkReachedSignature OnSmartLinkReached; }
class UNavigationSystemV1 : UObject { FOnNavDataGenericEvent OnNavigationGenerationFinishedDelegate; }
class UNavigationPath : UObject { FOnNavigationPathUpdated PathUpdatedNotifier; }

namespace UEnvQueryManager
{
    UEnvQueryInstanceBlueprintWrapper RunEQSQuery(UEnvQuery QueryTemplate, UObject Querier, EEnvQueryRunMode RunMode,
        TSubclassOf<UEnvQueryInstanceBlueprintWrapper> WrapperClass);
}

namespace UNavigationSystemV1
{
    UNavigationSystemV1 GetNavigationSystem() property;
    UNavigationPath FindPathToActorSynchronously(const FVector& PathStart, AActor GoalActor,
        float32 TetherDistance = 50, AActor PathfindingContext = nullptr,
        TSubclassOf<UNavigationQueryFilter> FilterClass = nullptr);
    UNavigationPath FindPathToLocationSynchronously(const FVector& PathStart, const FVector& PathEnd,
        AActor PathfindingContext = nullptr, TSubclassOf<UNavigationQueryFilter> FilterClass = nullptr);
}

namespace AIHelper
{
    AAIController GetAIController(AActor ControlledActor);
    UBlackboardComponent GetBlackboard(AActor Target);
    UNavigationPath GetCurrentPath(AController Controller);
    APawn SpawnAIFromClass(TSubclassOf<APawn> PawnClass, UBehaviorTree BehaviorTree, FVector Location,
        FRotator Rotation = FRotator(), bool bNoCollisionFail = false, AActor Owner = nullptr);
}
