// Keeping a closure alive, and freeing it.
//
// Each closure class has a list on its owner. When the list has doubled, the next new closure sweeps it of those that
// cannot be called again. Releasing a closure leaves a hole for that sweep. So both take amortised constant time.

%template access_rule
// It stands at the start of the owner's class, before its first use.
access $rule = private$friends;

%template owner_members
// These stand outside any `#if`.
%if has_running_list
/// The closures that are running, or that a running call may call.
access:$rule TArray<UObject> $running;
%end
%if has_idle_timer
/// The engine clears timers by their object. So the owner runs one that never fires, and counts each time that it has
/// to start it again. A closure's timer ends when that one is gone or has a newer count.
access:$rule int $epoch;
UFUNCTION(NotBlueprintCallable) private void $idle() __generated {}
%end

%template list_members
// These stand in the owner's class, or in the world subsystem. A new object's fields are zero.
%if is_custom
// A team's own system keeps the closures, so this list must not.
${access}TArray<TWeakObjectPtr<$qualified_class>> $list;
%else
// The engine compiles a template once for each element type, so all these lists have the same.
${access}TArray<UObject> $list;
%end
%if is_swept
${access}int $limit;
%end

%template source_test
// This stands beside the lifted function, as the event or the delegate may be private.
%if tests_event
${access}bool $is_bound($source_class AslSource) __generated { return AslSource.$member.IsBound(); }
%elif sink == delegate
${access}UObject $is_bound($source_class AslSource) __generated { return AslSource.$member.GetUObject(); }
%elif sink == alive_while
%if source_class
${access}bool $is_bound($source_class AslSource, UObject AslOld) __generated { return $alive_test; }
%end
%end

%template keeping_fields
%if source_class
TWeakObjectPtr<$source_class> AslSource;
%end
%if sink == event
// Whether the event was empty when this closure was added. All the older ones had then been cleared from it.
bool bAslFirst;
%end
%if can_be_released
bool bAslReleased;
%end
%if counts_calls
// How many calls of it are running. After an exception it stays above zero, and the closure is kept.
int AslCalls;
%end
%if knows_its_index
int AslIndex;
%end
%if calls_release
bool bAslLetGo;
%end
%if ends_with_owners_timers
int AslEpoch;
%end

%template keeping_methods
%if can_be_released

void AslRelease() __generated
{
	bAslReleased = true;
	%include let_go
}
%end
%if is_tested_by_removal

void AslReleaseIfUnbound() __generated
{
	%if is_custom
	auto AslKeeper = $custom_keeper;
	%end
	if ($keeper != nullptr && AslSource.IsValid() && !$test_receiver$is_bound(AslSource.Get()))
		AslRelease();
}
%end
%if calls_release

void AslLetGo() __generated
{
	if (bAslLetGo)
		return;
	bAslLetGo = true;
	if (::IsValid($custom_owner))
		$release;
}
%end
%if has_keep_method

%include keep
%end

%template let_go
%if knows_its_index
%include leave_list
%elif calls_release
AslLetGo();
%end

%template leave_list
if (::IsValid(AslOwner) && $is_listed)
	AslOwner.$list[AslIndex] = nullptr;

%template keep
// It runs just before the closure is bound, so that no sweep can come between.
/// Call this as the closure is bound. A delegate does not keep its object alive.
$base AslKeep($keep_parameter) __generated
{
	%if source_class
	AslSource = AslFrom;
	%end
	%each captures
	%if expected
	// An initializer may have changed the variable between the two places that name it.
	if ($field.Get() != $expected)
		$strong = $field.Get();
	%end
	%end
	%if ends_with_owners_timers
	if (!::System::TimerExists($owner, "$idle"))
	{
		++$owner.$epoch;
		::System::SetTimer($owner, n"$idle", 1000000.0, true);
	}
	AslEpoch = $owner.$epoch;
	%end
	%if sink == call
	AslOwner.$running.Add(this);
	%end
	%if has_list
	%if is_custom
	auto AslKeeper = $custom_keeper;
	if (AslKeeper == nullptr)
		return this;
	%elif is_callable
	// A callable local may be bound any number of times.
	if (AslOwner == nullptr || ($is_listed))
		return this;
	%if can_be_released
	if (bAslReleased)
		return this;
	%end
	%end
	%if sink == event
	bAslFirst = ::IsValid(AslFrom) && !$test_receiver$is_bound(AslFrom);
	%end
	%if is_swept
	%include sweep
	%end
	%if knows_its_index
	AslIndex = $keeper.$list.Num();
	%end
	%if is_custom
	AslKeeper.$list.Add(TWeakObjectPtr<$class>(this));
	%else
	AslOwner.$list.Add(this);
	%end
	%end
	return this;
}

%template sweep
%if source_class
%set replaced_in AslOld.AslSource.Get()
%include sweep_list
%else
%set replaced_in $keeper
%include sweep_list
%end

%template sweep_list
/// Each time that the list has doubled, drop the closures that can no longer be called.
if ($keeper.$list.Num() >= $keeper.$limit + 4)
{
	%if sink == event
	TMap<UObject, bool> AslCleared;
	%elif sink == replaced
	TMap<UObject, bool> AslReplaced;
	%end
	// From the newest to the oldest, so that a closure that found its event empty comes before those that it outdates.
	for (int AslAt = $keeper.$list.Num() - 1; AslAt >= 0; --AslAt)
	{
		%if is_custom
		auto AslOld = AslKeeper.$list[AslAt].Get();
		%else
		auto AslOld = Cast<$class>(AslOwner.$list[AslAt]);
		%end
		%if counts_calls
		if (AslOld == nullptr || (AslOld.AslCalls == 0 && (false
			%include is_done
		)))
		%else
		if (AslOld == nullptr
			%include is_done
		)
		%end
		%if calls_release
		{
			if (AslOld != nullptr)
				AslOld.AslLetGo();
			$keeper.$list.RemoveAtSwap(AslAt);
		}
		%else
			$keeper.$list.RemoveAtSwap(AslAt);
		%end
		%if sink == event
		// The sweep changes the order of the list, so the flag must count only once.
		else if (AslOld.bAslFirst)
		{
			AslCleared.Add(AslOld.AslSource.Get(), true);
			AslOld.bAslFirst = false;
		}
		%elif sink == replaced
		if (AslOld != nullptr)
			AslReplaced.Add($replaced_in, true);
		%end
	}
	%if knows_its_index
	for (int AslAt = 0; AslAt < AslOwner.$list.Num(); ++AslAt)
		Cast<$class>(AslOwner.$list[AslAt]).AslIndex = AslAt;
	%end
	$keeper.$limit = 2 * $keeper.$list.Num();
}

%template is_done
// Each of these shows that the closure `AslOld` will not be called again.
%if calls_release
|| AslOld.bAslLetGo
%end
%if named_owner_field
|| !$old_named_owner_is_valid
%end
%if sink == event
|| !AslOld.AslSource.IsValid()
|| !$test_receiver$is_bound(AslOld.AslSource.Get())
|| AslCleared.Contains(AslOld.AslSource.Get())
%elif sink == delegate
|| !AslOld.AslSource.IsValid()
|| $test_receiver$is_bound(AslOld.AslSource.Get()) != AslOld
%elif sink == replaced
%if source_class
|| !AslOld.AslSource.IsValid()
%end
|| AslReplaced.Contains($replaced_in)
%elif sink == alive_while
%if source_class
|| !AslOld.AslSource.IsValid()
|| !$test_receiver$is_bound(AslOld.AslSource.Get(), AslOld)
%else
|| !($alive_test)
%end
%end
%if ends_with_owners_timers
|| AslOld.AslEpoch != AslEpoch
%end

%template world
/// Keeps the closures of this file's free functions alive, since script may have no mutable globals.
%include class_macro
class $world : UScriptWorldSubsystem {
	default bCreateForLevelEditorWorlds = true;
	%if has_running_list
	TArray<UObject> AslRunning;
	%end
	%each lists
	%include list_members
	%end
}

%template call_scope
/// When a local of this type ends, also by an exception, it removes the closures that were added to the running list after it.
// One stands before each call that only calls its callback, and one in each closure that its own body can free.
struct $name {
	TWeakObjectPtr<$owner_class> AslOwner;
	int AslCount = 0;

	$name() __generated {}

	$name($owner_class AslFor) __generated
	{
		AslOwner = AslFor;
		if (AslFor != nullptr)
			AslCount = AslFor.$running.Num();
	}

	~$name()
	{
		if (AslOwner.IsValid() && AslOwner.Get().$running.Num() > AslCount)
			AslOwner.Get().$running.SetNum(AslCount);
	}
}
