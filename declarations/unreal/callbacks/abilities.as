// Gameplay tasks

event void FOnClaimedResourcesChangeSignature(FGameplayResourceSet NewlyClaimed, FGameplayResourceSet FreshlyReleased);
event void FTaskDelayDelegate__GameplayTask_WaitDelay();
event void FGameplayTaskSpawnActorDelegate(AActor SpawnedActor);
event void FTaskFinishDelegate__GameplayTask_TimeLimitedExecution();

class UGameplayTask : UObject {}
class UGameplayTasksComponent : UActorComponent { FOnClaimedResourcesChangeSignature OnClaimedResourcesChange; }
class UGameplayTask_WaitDelay : UGameplayTask { FTaskDelayDelegate__GameplayTask_WaitDelay OnFinish; }
class UGameplayTask_SpawnActor : UGameplayTask { FGameplayTaskSpawnActorDelegate DidNotSpawn, Success; }

class UGameplayTask_TimeLimitedExecution : UGameplayTask
{
    FTaskFinishDelegate__GameplayTask_TimeLimitedExecution OnFinished, OnTimeExpired;
}

// Abilities

event void FInitAbilityActorInfoDelegate(AActor InOwnerActor, AActor InAvatarActor);
event void FAttributeChangedDelegate(const FAngelscriptModifiedAttribute&in AttributeChangeData);
event void FOwnedTagUpdatedDelegate(const FGameplayTag&in Tag, bool TagExists);
event void FAttributeSetRegisteredDelegate(UAngelscriptAttributeSet NewAttributeSet);
event void FAsyncWaitAttributeChangedDelegate__AbilityAsync_WaitAttributeChanged(FGameplayAttribute Attribute,
    float32 NewValue, float32 OldValue);
event void FOnAppliedDelegate__AbilityAsync_WaitGameplayEffectApplied(AActor Source,
    FGameplayEffectSpecHandle SpecHandle, FActiveGameplayEffectHandle ActiveHandle);
event void FEventReceivedDelegate__AbilityAsync_WaitGameplayEvent(FGameplayEventData Payload);
event void FAsyncWaitGameplayTagDelegate__AbilityAsync_WaitGameplayTag();
event void FAsyncWaitGameplayTagQueryDelegate();

class UAngelscriptGASAbility : UGameplayAbility {}
class AAngelscriptGASActor : AActor { UAngelscriptAbilitySystemComponent AbilitySystem; }
class AAngelscriptGASPawn : APawn { UAngelscriptAbilitySystemComponent AbilitySystem; }
class AAngelscriptGASCharacter : ACharacter { UAngelscriptAbilitySystemComponent AbilitySystem; }
class UAbilitySystemComponent : UGameplayTasksComponent {}

class UAngelscriptAbilitySystemComponent : UAbilitySystemComponent
{
    FInitAbilityActorInfoDelegate OnInitAbilityActorInfo;
    FAbilityGivenDelegate OnAbilityGiven;
    FAbilityRemovedDelegate OnAbilityRemoved;
    FAttributeChangedDelegate OnAttributeChanged;
    FOwnedTagUpdatedDelegate OnOwnedTagUpdated;

    UFUNCTION(Meta = (DelegateBindType = "FAttributeSetRegisteredDelegate"))
    void OnAttributeSetRegistered(UObject InObject, FName InFunctionName);
    void RegisterAttributeChangedCallback(TSubclassOf<UAngelscriptAttributeSet> AttributeSetClass, FName AttributeName,
        UObject CallbackObject, FName CallbackFunctionName_FAngelscriptAttributeChangedData);
    void GetAndRegisterAttributeChangedCallback(TSubclassOf<UAngelscriptAttributeSet> AttributeSetClass,
        FName AttributeName, UObject CallbackObject, FName CallbackFunctionName_FAngelscriptAttributeChangedData,
        float32& OutCurrentValue);
}

class UAbilityAsync_WaitAttributeChanged : UObject
{
    FAsyncWaitAttributeChangedDelegate__AbilityAsync_WaitAttributeChanged Changed;
}

class UAbilityAsync_WaitGameplayEffectApplied : UObject
{
    FOnAppliedDelegate__AbilityAsync_WaitGameplayEffectApplied OnApplied;
}

class UAbilityAsync_WaitGameplayEvent : UObject
{
    FEventReceivedDelegate__AbilityAsync_WaitGameplayEvent EventReceived;
}

class UAbilityAsync_WaitGameplayTagAdded : UObject
{
    FAsyncWaitGameplayTagDelegate__AbilityAsync_WaitGameplayTag Added;
}

class UAbilityAsync_WaitGameplayTagQuery : UObject { FAsyncWaitGameplayTagQueryDelegate Triggered; }

class UAbilityAsync_WaitGameplayTagRemoved : UObject
{
    FAsyncWaitGameplayTagDelegate__AbilityAsync_WaitGameplayTag Removed;
}

namespace AngelscriptAbilityAsync
{
    UAbilityAsync_WaitAttributeChanged WaitForAttributeChanged(AActor TargetActor, const FGameplayAttribute& Attribute,
        bool bTriggerOnce = false);
    UAbilityAsync_WaitGameplayEvent WaitGameplayEventToActor(AActor TargetActor, FGameplayTag Tag,
        bool bTriggerOnce = false, bool bMatchExact = true);
    UAbilityAsync_WaitGameplayTagAdded WaitGameplayTagAddToActor(AActor TargetActor, FGameplayTag Tag,
        bool bTriggerOnce = false);
    UAbilityAsync_WaitGameplayTagRemoved WaitGameplayTagRemoveFromActor(AActor TargetActor, FGameplayTag Tag,
        bool bTriggerOnce = false);
    UAbilityAsync_WaitGameplayTagQuery WaitGameplayTagQueryOnActor(AActor TargetActor, const FGameplayTagQuery& Query,
        EWaitGameplayTagQueryTriggerCondition TriggerCondition = EWaitGameplayTagQueryTriggerCondition::WhenTrue,
        bool bTriggerOnce = false);
}
