// An owning delegate is a struct with the user's name. It holds an ordinary delegate, which is weak, and the closure.
// All of it goes on the line of the user's declaration.

%template owning_delegate
/// The base of the closures that the struct below keeps. It tells when a closure's owner is gone.
%include class_macro
class $base : UObject {
	TWeakObjectPtr<UObject> AslAlive;
}

/// A delegate that keeps its closure alive.
struct $name {
	private $inner AslInner;
	private UObject AslClosure;

	$name() __generated {}
	$name(UObject Object, const FName& BindFunctionName) __generated { BindUFunction(Object, BindFunctionName); }

	void BindUFunction(UObject Object, const FName& BindFunctionName) __generated
	{
		AslInner.BindUFunction(Object, BindFunctionName);
		/// Only a closure that nothing else keeps has a function of this name. Any other object stays weak.
		AslClosure = nullptr;
		if (BindFunctionName == n"$owned_function")
			AslClosure = Object;
	}

	void Clear() __generated
	{
		AslInner.Clear();
		AslClosure = nullptr;
	}

	// One public port does not trace the handles in a struct. A callback must not stop silently there.
	private void AslCheck() const __generated
	{
		if (AslClosure != nullptr && !AslInner.IsBound())
			::Throw("The engine has freed the closure of an owning delegate. See the collector fix in the asl manual.");
	}

	bool IsBound() const __generated
	{
		AslCheck();
		auto AslOwned = Cast<$base>(AslClosure);
		return AslInner.IsBound() && (AslOwned == nullptr || AslOwned.AslAlive.IsValid());
	}

	UObject GetUObject() const property __generated { return AslInner.GetUObject(); }
	FName GetFunctionName() const property __generated { return AslInner.GetFunctionName(); }

	bool opEquals(const $name& AslOther) const __generated
	{
		return GetUObject() == AslOther.GetUObject() && GetFunctionName() == AslOther.GetFunctionName();
	}

	$result Execute($parameters) const allow_discard __generated { ${return}AslInner.Execute($arguments); }
	$result opCall($parameters) const allow_discard __generated { ${return}AslInner.Execute($arguments); }

	$result ExecuteIfBound($parameters) const allow_discard __generated
	{
		AslCheck();
		${return}AslInner.ExecuteIfBound($arguments);
	}
}
