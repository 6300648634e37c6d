// The class that holds a lambda's captures, and the functions that make one.
// Everything is `__generated`, which hides it from the debugger's call stack.

%template class_macro
// Every script class would otherwise show in Blueprint's menus. A subclass does not inherit this.
UCLASS(NotBlueprintable, HideDropdown, Meta = (BlueprintType = "false", NotBlueprintType = "true"))

%template closure
%include class_macro
// The brace stays on this line. One engine blanks a line break after a base class, and then miscounts the lines.
class $class : $base {
	%if holds_owner_weakly
	TWeakObjectPtr<$owner_class> AslOwner;
	%elif owner_class
	$owner_class AslOwner;
	%end
	%if named_owner_field
	$named_owner_field AslNamedOwner;
	%end
	%include keeping_fields
	%if spare_result
	// What a call gives if it does not run the body. An unset local would draw a warning.
	$spare_result AslResult;
	%end
	%each captures
	%if is_weak
	TWeakObjectPtr<$type> $field;
	%if expected
	$type $strong;
	%end
	%else
	$type $field;
	%end
	%end
	%if is_kept

	%include invoke
	%end
	%if is_callable

	$result opCall($call_parameters) __generated
	{
		%include check_released
		$return$call_receiver$callee($callee_arguments);
	}
	%end
	%if without_const

	// The engine makes a closure const in the arguments of `Log` and its kin.
	$result opCall($call_parameters) const __generated
	{
		$return$without_const(this).opCall($call_arguments);
	}
	%end
	%include keeping_methods
}

%include factories

%template invoke
UFUNCTION(NotBlueprintCallable)
$result $invoke($parameters) __generated
{
	%if owner_class
	/// A closure outlasts its destroyed owner until the next collection.
	if (!::IsValid($owner))
		$give_up
	%end
	%if named_owner_field
	if (!$named_owner_is_valid)
	{
		%if knows_its_index
		%include leave_list
		%end
		$give_up
	}
	%end
	%if ends_with_owners_timers
	if (AslEpoch != $owner.$epoch || !::System::TimerExists($owner, "$idle"))
	{
		::System::ClearTimer(this, "$invoke");
		$give_up
	}
	%end
	%if sets_world_context
	/// Use the owner as the world context, so that `SpawnActor` uses the owner's level.
	FAngelscriptGameThreadScopeWorldContext AslContext($owner);
	%end
	%each captures
	%if expected
	$type $local = $strong != nullptr ? $strong : $field.Get();
	%elif is_weak
	$type $local = $field.Get();
	%end
	%end
	%include check_released
	%if sink == once
	%include let_go
	%end
	%if scope
	/// The body may free its own closure and then cause a collection.
	$scope AslScope($owner);
	$owner.$running.Add(this);
	%end
	%if !counts_calls
	$return$invoke_receiver$callee($callee_arguments);
	%elif spare_result
	++AslCalls;
	$spare_result AslGiven = $invoke_receiver$callee($callee_arguments);
	--AslCalls;
	return AslGiven;
	%else
	++AslCalls;
	$invoke_receiver$callee($callee_arguments);
	--AslCalls;
	%end
}

%template check_released
%if can_be_released
if (bAslReleased)
	$give_up
%end
%if is_once
AslRelease();
%end

%template factories
// Captures come as plain `T`. Through `const T&` a handle would turn const, and could not be stored.
$class $factory($factory_parameters) __generated
{
	%if is_owned_by_world
	auto AslOwner = $world::Get();
	if (AslOwner == nullptr)
		::Throw("A lambda in a free function is owned by the world, but there is no world here.");
	%end
	%if create
	auto AslNew = Cast<$class>($create);
	%elif is_in_its_owner
	auto AslNew = Cast<$class>(::NewObject(AslOwner, $class, NAME_None, true));
	%else
	auto AslNew = Cast<$class>(::NewObject(nullptr, $class, NAME_None, true));
	%end
	%each filled_by_factory
	AslNew.$field = $field;
	%end
	%if owned_base
	AslNew.AslAlive = AslOwner;
	%end
	return AslNew;
}
%each filled_later

$class $setter($type AslValue, $class AslNew) __generated
{
	AslNew.$field = AslValue;
	return AslNew;
}
%end
