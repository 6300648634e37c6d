// `RemoveLambda` and `UnbindObject(this)`.
//
// An event cannot be asked whom it holds. So `AslFrom` and `AslEvent` say which event a call is on, if that is known to be
// the member of an object. Otherwise they are null and `NAME_None`.

%template removal
// `Event.RemoveLambda(Handle)` calls this, and gives its result to `Event.UnbindObject`. It frees the closure only if
// that was added to this very event.
/// Frees a closure that is being removed from its own event, and returns the object to unbind.
UObject $release(const UObject AslHandle, const UObject AslFrom, FName AslEvent) __generated
{
	UObject AslObject = $without_const(AslHandle);
	%each classes
	%if member
	if (Cast<$class>(AslObject) != nullptr && AslEvent == n"$member" && AslFrom == Cast<$class>(AslObject).AslSource.Get())
		Cast<$class>(AslObject).AslRelease();
	%end
	%end
	return AslObject;
}

%template removal_by_test
// For a parameter or a reference, which may be any event. What the removal does to the event shows which one it is.
void $name($type& AslTarget, const UObject AslHandle, const UObject AslFrom, FName AslEvent) __generated
{
	bool bAslWasBound = AslTarget.IsBound();
	UObject AslObject = ::$release(AslHandle, AslFrom, AslEvent);
	AslTarget.UnbindObject(AslObject);
	%each classes
	%if tests_its_event
	if (Cast<$class>(AslObject) != nullptr)
	{
		// If the closure's own event is empty while this one is cleared, then the two are the same event.
		%if can_be_copied
		$type AslSaved = AslTarget;
		AslTarget.Clear();
		%end
		Cast<$class>(AslObject).AslReleaseIfUnbound();
		%if can_be_copied
		AslTarget = AslSaved;
		%end
	}
	%elif !member
	// The event was left empty, so it held this closure.
	if (Cast<$class>(AslObject) != nullptr && bAslWasBound && !AslTarget.IsBound())
		Cast<$class>(AslObject).AslRelease();
	%end
	%end
}

%template unbinding
// `Event.UnbindObject(this)` first unbinds each closure that this gives.
/// The closures of an object that may be bound to an event.
TArray<UObject> $name(const UObject AslThis, const UObject AslFrom, FName AslEvent) __generated
{
	TArray<UObject> AslAll;
	UObject AslObject = $without_const(AslThis);
	%each closures
	if (Cast<$owner_class>(AslObject) != nullptr
		%if member
		&& (AslEvent == NAME_None || AslEvent == n"$member")
		%end
	)
		$take(Cast<$owner_class>(AslObject), AslFrom, AslAll);
	%end
	return AslAll;
}

%template unbinding_by_reference
// For an event that is the result of a call, and so can be named only once.
void $name($type& AslTarget, UObject AslObject) __generated
{
	auto AslAll = ::$closures_of(AslObject, nullptr, NAME_None);
	AslAll.Add(AslObject);
	for (int AslAt = 0; AslAt < AslAll.Num(); ++AslAt)
		AslTarget.UnbindObject(AslAll[AslAt]);
}

%template take
/// Adds the closures of one callback that may be on the event, and frees those that are known to be.
void $take($owner_class AslOwner, const UObject AslFrom, TArray<UObject>& AslAll) __generated
{
	for (int AslAt = 0; AslAt < AslOwner.$list.Num(); ++AslAt)
	{
		%if is_custom
		auto AslOld = AslOwner.$list[AslAt].Get();
		%else
		auto AslOld = Cast<$class>(AslOwner.$list[AslAt]);
		%end
		if (AslOld == nullptr)
			continue;
		%if sink == event
		if (AslFrom != nullptr)
		{
			if (AslOld.AslSource.IsValid() && AslOld.AslSource.Get() != AslFrom)
				continue;
			%if is_custom
			AslOld.AslLetGo();
			%else
			AslOwner.$list[AslAt] = nullptr;
			%end
		}
		%end
		AslAll.Add(AslOld);
	}
}
