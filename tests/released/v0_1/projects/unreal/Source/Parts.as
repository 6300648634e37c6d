event void FOnPushed(int Force);

class UObjectPart : UObject
{
}

class AWhole : AActor
{
	TArray<UObject> Parts;

	UObject AddPart(UClass Class)
	{
		UObject Part = NewObject(this, Class);
		Parts.Add(Part);
		return Part;
	}

	void RemovePart(UObject Part)
	{
		Parts.Remove(Part);
	}
}
