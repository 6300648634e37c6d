// A `UFUNCTION` that calls a lifted function which cannot be one itself, and the rest of a `latest` lambda.

%template handler
// It stands outside the `#if` branches in which the engine allows no `UFUNCTION`.
%if spare_result
private $spare_result $spare;
%end
UFUNCTION(NotBlueprintCallable) private $result $handler($parameters) __generated
{
	%each refused_branches
	%if pending
	if ($pending)
	{
		$pending = false;
		%include $call
	}
	%elif spare_result
	/// The test keeps the last `return` from being unreachable code, of which the compiler warns.
	if (true)
	{
		%include $call
	}
	%else
	%include $call
	%end
	%end
	%if spare_result
	return $spare;
	%end
}

%template plain_call
$return$lifted($arguments);

// The captures of a `latest` lambda are members of `this`, and each evaluation overwrites them. A running body must
// keep the captures that it started with, even if it evaluates its own lambda again:
//
// - A body that only reads its captures is given copies of the members.
// - A body that may change them is given the members themselves, so that the changes last. While it runs, an evaluation
//   stores its captures in a new object instead.
//
// Both kinds have the same members and the same class, so that a hot reload can turn one into the other.

%template latest_members
%each captures
$access$type $member;
%end
%if pending
${access}bool $pending;
%else
$access$class $newer;
${access}int $running;
%end

%template latest_call
%if !pending
auto AslNewer = $newer;
if (AslNewer != nullptr)
{
	$return$lifted($newer_arguments);
	%if !spare_result
	return;
	%end
}
%end
%if keeps_changes
++$running;
%if spare_result
$spare_result AslResult = $lifted($member_arguments);
--$running;
return AslResult;
%else
$lifted($member_arguments);
--$running;
%end
%else
%each captures
$type $copy = $member;
%end
$return$lifted($copied_arguments);
%end

%template latest_store
%if !pending
%include class_macro
class $class : UObject {
	%each captures
	$type $field;
	%end
}

%end
// One call takes all the captures, so that they are all evaluated before any is stored.
$owner_class $store($store_parameters) __generated
{
	%if pending
	AslOwner.$pending = true;
	%else
	if (AslOwner.$running > 0)
	{
		auto AslNewer = Cast<$class>(::NewObject(AslOwner, $class, NAME_None, true));
		%each captures
		AslNewer.$field = $field;
		%end
		AslOwner.$newer = AslNewer;
		return AslOwner;
	}
	AslOwner.$newer = nullptr;
	%end
	%each captures
	AslOwner.$member = $field;
	%end
	return AslOwner;
}
