// Ability tasks

event void FApplyRootMotionConstantForceDelegate();
event void FApplyRootMotionJumpForceDelegate();
event void FApplyRootMotionMoveToActorForceDelegate(bool DestinationReached, bool TimedOut,
    FVector FinalTargetLocation);
event void FApplyRootMotionMoveToForceDelegate();
event void FApplyRootMotionRadialForceDelegate();
event void FMoveToLocationDelegate();
event void FNetworkSyncDelegate();
event void FMontageWaitSimpleDelegate();
event void FRepeatedActionDelegate(int ActionNumber);
event void FSpawnActorDelegate(AActor SpawnedActor);
event void FAbilityStateDelegate();
event void FVisualizeTargetingDelegate();
event void FWaitAbilityActivateDelegate(UGameplayAbility ActivatedAbility);
event void FWaitAbilityCommitDelegate(UGameplayAbility ActivatedAbility);
event void FWaitAttributeChangeDelegate();
event void FWaitAttributeChangeRatioThresholdDelegate(bool bMatchesComparison, float32 CurrentRatio);
event void FWaitAttributeChangeThresholdDelegate(bool bMatchesComparison, float32 CurrentValue);
event void FWaitCancelDelegate();
event void FWaitConfirmCancelDelegate();
event void FWaitDelayDelegate();
event void FGameplayEffectAppliedSelfDelegate(AActor Source, FGameplayEffectSpecHandle SpecHandle,
    FActiveGameplayEffectHandle ActiveHandle);
event void FGameplayEffectAppliedTargetDelegate(AActor Target, FGameplayEffectSpecHandle SpecHandle,
    FActiveGameplayEffectHandle ActiveHandle);
event void FGameplayEffectBlockedDelegate(FGameplayEffectSpecHandle BlockedSpec,
    FActiveGameplayEffectHandle ImmunityGameplayEffectHandle);
event void FWaitGameplayEffectRemovedDelegate(const FGameplayEffectRemovalInfo&in GameplayEffectRemovalInfo);
event void FWaitGameplayEffectStackChangeDelegate(FActiveGameplayEffectHandle Handle, int NewCount, int OldCount);
event void FWaitGameplayEventDelegate(FGameplayEventData Payload);
event void FWaitGameplayTagDelegate();
event void FWaitGameplayTagQueryDelegate();
event void FInputPressDelegate(float32 TimeWaited);
event void FInputReleaseDelegate(float32 TimeHeld);
event void FMovementModeChangedDelegate(EMovementMode NewMovementMode);
event void FWaitOverlapDelegate(const FGameplayAbilityTargetDataHandle&in TargetData);
event void FWaitTargetDataDelegate(const FGameplayAbilityTargetDataHandle&in Data);
event void FWaitVelocityChangeDelegate();

class UAbilityTask : UGameplayTask {}
class UAngelscriptAbilityTask : UAbilityTask {}
class UAbilityTask_ApplyRootMotionConstantForce : UAbilityTask { FApplyRootMotionConstantForceDelegate OnFinish; }
class UAbilityTask_ApplyRootMotionJumpForce : UAbilityTask { FApplyRootMotionJumpForceDelegate OnFinish, OnLanded; }

class UAbilityTask_ApplyRootMotionMoveToActorForce : UAbilityTask
{
    FApplyRootMotionMoveToActorForceDelegate OnFinished;
}

class UAbilityTask_ApplyRootMotionMoveToForce : UAbilityTask
{
    FApplyRootMotionMoveToForceDelegate OnTimedOut, OnTimedOutAndDestinationReached;
}

class UAbilityTask_ApplyRootMotionRadialForce : UAbilityTask { FApplyRootMotionRadialForceDelegate OnFinish; }
class UAbilityTask_MoveToLocation : UAbilityTask { FMoveToLocationDelegate OnTargetLocationReached; }
class UAbilityTask_NetworkSyncPoint : UAbilityTask { FNetworkSyncDelegate OnSync; }

class UAbilityTask_PlayMontageAndWait : UAbilityTask
{
    FMontageWaitSimpleDelegate OnCompleted, OnBlendedIn, OnBlendOut, OnInterrupted, OnCancelled;
}

class UAbilityTask_Repeat : UAbilityTask { FRepeatedActionDelegate OnPerformAction, OnFinished; }
class UAbilityTask_SpawnActor : UAbilityTask { FSpawnActorDelegate Success, DidNotSpawn; }
class UAbilityTask_StartAbilityState : UAbilityTask { FAbilityStateDelegate OnStateEnded, OnStateInterrupted; }
class UAbilityTask_VisualizeTargeting : UAbilityTask { FVisualizeTargetingDelegate TimeElapsed; }
class UAbilityTask_WaitAbilityActivate : UAbilityTask { FWaitAbilityActivateDelegate OnActivate; }
class UAbilityTask_WaitAbilityCommit : UAbilityTask { FWaitAbilityCommitDelegate OnCommit; }
class UAbilityTask_WaitAttributeChange : UAbilityTask { FWaitAttributeChangeDelegate OnChange; }

class UAbilityTask_WaitAttributeChangeRatioThreshold : UAbilityTask
{
    FWaitAttributeChangeRatioThresholdDelegate OnChange;
}

class UAbilityTask_WaitAttributeChangeThreshold : UAbilityTask { FWaitAttributeChangeThresholdDelegate OnChange; }
class UAbilityTask_WaitCancel : UAbilityTask { FWaitCancelDelegate OnCancel; }
class UAbilityTask_WaitConfirm : UAbilityTask { FGenericGameplayTaskDelegate__GameplayTask OnConfirm; }
class UAbilityTask_WaitConfirmCancel : UAbilityTask { FWaitConfirmCancelDelegate OnConfirm, OnCancel; }
class UAbilityTask_WaitDelay : UAbilityTask { FWaitDelayDelegate OnFinish; }
class UAbilityTask_WaitGameplayEffectApplied_Self : UAbilityTask { FGameplayEffectAppliedSelfDelegate OnApplied; }
class UAbilityTask_WaitGameplayEffectApplied_Target : UAbilityTask { FGameplayEffectAppliedTargetDelegate OnApplied; }
class UAbilityTask_WaitGameplayEffectBlockedImmunity : UAbilityTask { FGameplayEffectBlockedDelegate Blocked; }

class UAbilityTask_WaitGameplayEffectRemoved : UAbilityTask
{
    FWaitGameplayEffectRemovedDelegate OnRemoved, InvalidHandle;
}

class UAbilityTask_WaitGameplayEffectStackChange : UAbilityTask
{
    FWaitGameplayEffectStackChangeDelegate OnChange, InvalidHandle;
}

class UAbilityTask_WaitGameplayEvent : UAbilityTask { FWaitGameplayEventDelegate EventReceived; }
class UAbilityTask_WaitGameplayTagAdded : UAbilityTask { FWaitGameplayTagDelegate Added; }
class UAbilityTask_WaitGameplayTagQuery : UAbilityTask { FWaitGameplayTagQueryDelegate Triggered; }
class UAbilityTask_WaitGameplayTagRemoved : UAbilityTask { FWaitGameplayTagDelegate Removed; }
class UAbilityTask_WaitInputPress : UAbilityTask { FInputPressDelegate OnPress; }
class UAbilityTask_WaitInputRelease : UAbilityTask { FInputReleaseDelegate OnRelease; }
class UAbilityTask_WaitMovementModeChange : UAbilityTask { FMovementModeChangedDelegate OnChange; }
class UAbilityTask_WaitOverlap : UAbilityTask { FWaitOverlapDelegate OnOverlap; }
class UAbilityTask_WaitTargetData : UAbilityTask { FWaitTargetDataDelegate ValidData, Cancelled; }
class UAbilityTask_WaitVelocityChange : UAbilityTask { FWaitVelocityChangeDelegate OnVelocityChage; }

namespace AngelscriptAbilityTask
{
    UAbilityTask_ApplyRootMotionConstantForce ApplyRootMotionConstantForce(UGameplayAbility OwningAbility,
        FName TaskInstanceName, const FVector& WorldDirection, float32 Strength, float32 Duration, bool bIsAdditive,
        UCurveFloat StrengthOverTime, ERootMotionFinishVelocityMode VelocityOnFinishMode,
        const FVector& SetVelocityOnFinish, float32 ClampVelocityOnFinish, bool bEnableGravity);
    UAbilityTask_ApplyRootMotionJumpForce ApplyRootMotionJumpForce(UGameplayAbility OwningAbility,
        FName TaskInstanceName, const FRotator& Rotation, float32 Distance, float32 Height, float32 Duration,
        float32 MinimumLandedTriggerTime, bool bFinishOnLanded, ERootMotionFinishVelocityMode VelocityOnFinishMode,
        const FVector& SetVelocityOnFinish, float32 ClampVelocityOnFinish, UCurveVector PathOffsetCurve,
        UCurveFloat TimeMappingCurve);
    UAbilityTask_ApplyRootMotionMoveToActorForce ApplyRootMotionMoveToActorForce(UGameplayAbility OwningAbility,
        FName TaskInstanceName, AActor TargetActor, const FVector& TargetLocationOffset,
        ERootMotionMoveToActorTargetOffsetType OffsetAlignment, float32 Duration, UCurveFloat TargetLerpSpeedHorizontal,
        UCurveFloat TargetLerpSpeedVertical, bool bSetNewMovementMode, EMovementMode MovementMode,
        bool bRestrictSpeedToExpected, UCurveVector PathOffsetCurve, UCurveFloat TimeMappingCurve,
        ERootMotionFinishVelocityMode VelocityOnFinishMode, const FVector& SetVelocityOnFinish,
        float32 ClampVelocityOnFinish, bool bDisableDestinationReachedInterrupt);
    UAbilityTask_ApplyRootMotionMoveToActorForce ApplyRootMotionMoveToTargetDataActorForce(
        UGameplayAbility OwningAbility, FName TaskInstanceName,
        const FGameplayAbilityTargetDataHandle& TargetDataHandle, int TargetDataIndex, int TargetActorIndex,
        const FVector& TargetLocationOffset, ERootMotionMoveToActorTargetOffsetType OffsetAlignment, float32 Duration,
        UCurveFloat TargetLerpSpeedHorizontal, UCurveFloat TargetLerpSpeedVertical, bool bSetNewMovementMode,
        EMovementMode MovementMode, bool bRestrictSpeedToExpected, UCurveVector PathOffsetCurve,
        UCurveFloat TimeMappingCurve, ERootMotionFinishVelocityMode VelocityOnFinishMode,
        const FVector& SetVelocityOnFinish, float32 ClampVelocityOnFinish, bool bDisableDestinationReachedInterrupt);
    UAbilityTask_ApplyRootMotionMoveToForce ApplyRootMotionMoveToForce(UGameplayAbility OwningAbility,
        FName TaskInstanceName, const FVector& TargetLocation, float32 Duration, bool bSetNewMovementMode,
        EMovementMode MovementMode, bool bRestrictSpeedToExpected, UCurveVector PathOffsetCurve,
        ERootMotionFinishVelocityMode VelocityOnFinishMode, const FVector& SetVelocityOnFinish,
        float32 ClampVelocityOnFinish);
    UAbilityTask_ApplyRootMotionRadialForce ApplyRootMotionRadialForce(UGameplayAbility OwningAbility,
        FName TaskInstanceName, const FVector& Location, AActor LocationActor, float32 Strength, float32 Duration,
        float32 Radius, bool bIsPush, bool bIsAdditive, bool bNoZForce, UCurveFloat StrengthDistanceFalloff,
        UCurveFloat StrengthOverTime, bool bUseFixedWorldDirection, const FRotator& FixedWorldDirection,
        ERootMotionFinishVelocityMode VelocityOnFinishMode, const FVector& SetVelocityOnFinish,
        float32 ClampVelocityOnFinish);
    UAbilityTask_MoveToLocation MoveToLocation(UGameplayAbility OwningAbility, FName TaskInstanceName,
        const FVector& Location, float32 Duration, UCurveFloat InterpolationCurve = nullptr,
        UCurveVector VectorInterpolationCurve = nullptr);
    UAbilityTask_NetworkSyncPoint WaitNetSync(UGameplayAbility OwningAbility, EAbilityTaskNetSyncType SyncType);
    UAbilityTask_PlayMontageAndWait PlayMontageAndWait(UGameplayAbility OwningAbility, FName TaskInstanceName,
        UAnimMontage MontageToPlay, float32 Rate = 1, FName StartSection = NAME_None, bool bStopWhenAbilityEnds = true,
        float32 AnimRootMotionTranslationScale = 1, float32 StartTimeSeconds = 0);
    UAbilityTask_Repeat RepeatAction(UGameplayAbility OwningAbility, float32 TimeBetweenActions, int TotalActionCount);
    UAbilityTask_SpawnActor SpawnActor(UGameplayAbility OwningAbility,
        const FGameplayAbilityTargetDataHandle& TargetData, TSubclassOf<AActor> Class);
    UAbilityTask_StartAbilityState StartAbilityState(UGameplayAbility OwningAbility, FName StateName,
        bool bEndCurrentState = true);
    UAbilityTask_VisualizeTargeting VisualizeTargeting(UGameplayAbility OwningAbility,
        TSubclassOf<AGameplayAbilityTargetActor> TargetClass, FName TaskInstanceName, float32 Duration = -1);
    UAbilityTask_VisualizeTargeting VisualizeTargetingUsingActor(UGameplayAbility OwningAbility,
        AGameplayAbilityTargetActor TargetActor, FName TaskInstanceName, float32 Duration = -1);
    UAbilityTask_WaitAbilityActivate WaitForAbilityActivate(UGameplayAbility OwningAbility, FGameplayTag WithTag,
        FGameplayTag WithoutTag, bool bIncludeTriggeredAbilities = false, bool bTriggerOnce = true);
    UAbilityTask_WaitAbilityActivate WaitForAbilityActivateQuery(UGameplayAbility OwningAbility,
        const FGameplayTagQuery& Query, bool bIncludeTriggeredAbilities = false, bool bTriggerOnce = true);
    UAbilityTask_WaitAbilityActivate WaitForAbilityActivateWithTagRequirements(UGameplayAbility OwningAbility,
        const FGameplayTagRequirements& TagRequirements, bool bIncludeTriggeredAbilities = false,
        bool bTriggerOnce = true);
    UAbilityTask_WaitAbilityCommit WaitForNewAbilityCommit(UGameplayAbility OwningAbility, FGameplayTag WithTag,
        FGameplayTag WithoutTag, bool bTriggerOnce = true);
    UAbilityTask_WaitAbilityCommit WaitForNewAbilityCommitQuery(UGameplayAbility OwningAbility,
        const FGameplayTagQuery& Query, bool bTriggerOnce = true);
    UAbilityTask_WaitAttributeChange WaitForAttributeChange(UGameplayAbility OwningAbility,
        const FGameplayAttribute& Attribute, FGameplayTag WithTag, FGameplayTag WithoutTag, bool bTriggerOnce = true,
        AActor ExternalOwner = nullptr);
    UAbilityTask_WaitAttributeChange WaitForAttributeChangeWithComparison(UGameplayAbility OwningAbility,
        const FGameplayAttribute& Attribute, FGameplayTag WithTag, FGameplayTag WithoutTag,
        EWaitAttributeChangeComparison ComparisonType, float32 ComparisonValue, bool bTriggerOnce = true,
        AActor ExternalOwner = nullptr);
    UAbilityTask_WaitAttributeChangeRatioThreshold WaitForAttributeChangeRatioThreshold(UGameplayAbility OwningAbility,
        const FGameplayAttribute& AttributeNumerator, const FGameplayAttribute& AttributeDenominator,
        EWaitAttributeChangeComparison ComparisonType, float32 ComparisonValue, bool bTriggerOnce = true,
        AActor ExternalOwner = nullptr);
    UAbilityTask_WaitAttributeChangeThreshold WaitForAttributeChangeThreshold(UGameplayAbility OwningAbility,
        const FGameplayAttribute& Attribute, EWaitAttributeChangeComparison ComparisonType, float32 ComparisonValue,
        bool bTriggerOnce = true, AActor ExternalOwner = nullptr);
    UAbilityTask_WaitCancel WaitForCancelInput(UGameplayAbility OwningAbility);
    UAbilityTask_WaitConfirm WaitForConfirmInput(UGameplayAbility OwningAbility);
    UAbilityTask_WaitConfirmCancel WaitConfirmCancel(UGameplayAbility OwningAbility);
    UAbilityTask_WaitDelay WaitDelay(UGameplayAbility OwningAbility, float32 Time);
    UAbilityTask_WaitGameplayEffectApplied_Self WaitGameplayEffectAppliedToSelf(UGameplayAbility OwningAbility,
        const FGameplayTargetDataFilterHandle& Filter, const FGameplayTagRequirements& SourceTagRequirements,
        const FGameplayTagRequirements& TargetTagRequirements, bool bTriggerOnce = false,
        AActor ExternalOwner = nullptr, bool bListenForPeriodicEffect = false);
    UAbilityTask_WaitGameplayEffectApplied_Self WaitGameplayEffectAppliedToSelfQuery(UGameplayAbility OwningAbility,
        const FGameplayTargetDataFilterHandle& Filter, const FGameplayTagQuery& SourceTagQuery,
        const FGameplayTagQuery& TargetTagQuery, bool bTriggerOnce = false, AActor ExternalOwner = nullptr,
        bool bListenForPeriodicEffect = false);
    UAbilityTask_WaitGameplayEffectApplied_Target WaitGameplayEffectAppliedToTarget(UGameplayAbility OwningAbility,
        const FGameplayTargetDataFilterHandle& Filter, const FGameplayTagRequirements& SourceTagRequirements,
        const FGameplayTagRequirements& TargetTagRequirements, bool bTriggerOnce = false,
        AActor ExternalOwner = nullptr, bool bListenForPeriodicEffect = false);
    UAbilityTask_WaitGameplayEffectApplied_Target WaitGameplayEffectAppliedToTargetQuery(UGameplayAbility OwningAbility,
        const FGameplayTargetDataFilterHandle& Filter, const FGameplayTagQuery& SourceTagQuery,
        const FGameplayTagQuery& TargetTagQuery, bool bTriggerOnce = false, AActor ExternalOwner = nullptr,
        bool bListenForPeriodicEffect = false);
    UAbilityTask_WaitGameplayEffectBlockedImmunity WaitGameplayEffectBlockedByImmunity(UGameplayAbility OwningAbility,
        const FGameplayTagRequirements& SourceTagRequirements, const FGameplayTagRequirements& TargetTagRequirements,
        AActor ExternalTarget = nullptr, bool bTriggerOnce = false);
    UAbilityTask_WaitGameplayEffectRemoved WaitForGameplayEffectRemoved(UGameplayAbility OwningAbility,
        FActiveGameplayEffectHandle Handle);
    UAbilityTask_WaitGameplayEffectStackChange WaitForGameplayEffectStackChange(UGameplayAbility OwningAbility,
        FActiveGameplayEffectHandle Handle);
    UAbilityTask_WaitGameplayEvent WaitGameplayEvent(UGameplayAbility OwningAbility, FGameplayTag Tag,
        AActor ExternalTarget = nullptr, bool bTriggerOnce = false, bool bMatchExact = true);
    UAbilityTask_WaitGameplayTagAdded WaitGameplayTagAdd(UGameplayAbility OwningAbility, FGameplayTag Tag,
        AActor ExternalTarget = nullptr, bool bTriggerOnce = false);
    UAbilityTask_WaitGameplayTagRemoved WaitGameplayTagRemove(UGameplayAbility OwningAbility, FGameplayTag Tag,
        AActor ExternalTarget = nullptr, bool bTriggerOnce = false);
    UAbilityTask_WaitGameplayTagQuery WaitGameplayTagQuery(UGameplayAbility OwningAbility,
        const FGameplayTagQuery& Query, AActor ExternalTarget = nullptr,
        EWaitGameplayTagQueryTriggerCondition TriggerCondition = EWaitGameplayTagQueryTriggerCondition::WhenTrue,
        bool bTriggerOnce = false);
    UAbilityTask_WaitInputPress WaitInputPress(UGameplayAbility OwningAbility, bool bTestAlreadyPressed = false);
    UAbilityTask_WaitInputRelease WaitInputRelease(UGameplayAbility OwningAbility, bool bTestAlreadyReleased = false);
    UAbilityTask_WaitMovementModeChange WaitMovementModeChange(UGameplayAbility OwningAbility, EMovementMode NewMode);
    UAbilityTask_WaitOverlap WaitForOverlap(UGameplayAbility OwningAbility);
    UAbilityTask_WaitTargetData WaitTargetData(UGameplayAbility OwningAbility, FName TaskInstanceName,
        EGameplayTargetingConfirmation ConfirmationType, TSubclassOf<AGameplayAbilityTargetActor> TargetClass);
    UAbilityTask_WaitTargetData WaitTargetDataUsingActor(UGameplayAbility OwningAbility, FName TaskInstanceName,
        EGameplayTargetingConfirmation ConfirmationType, AGameplayAbilityTargetActor TargetActor);
    UAbilityTask_WaitVelocityChange WaitVelocityChange(UGameplayAbility OwningAbility, const FVector& Direction,
        float32 MinimumMagnitude);
}

namespace UAngelscriptAbilityTask
{
    UAngelscriptAbilityTask CreateAbilityTask(TSubclassOf<UAngelscriptAbilityTask> TaskType,
        UGameplayAbility ThisAbility, FName NewInstanceName = NAME_None);
    UAngelscriptAbilityTask CreateAbilityTaskAndRunIt(TSubclassOf<UAngelscriptAbilityTask> TaskType,
        UGameplayAbility ThisAbility, FName NewInstanceName = NAME_None);
}
