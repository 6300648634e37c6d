// error: Signature mismatch
delegate void FOnTuned(float32 Pitch);

class AThing : AActor
{
	UFUNCTION()
	void Tune(float Pitch) {}
}

void Test_It(FUnitTest& T)
{
	FOnTuned OnTuned;
	OnTuned.BindUFunction(SpawnActor(AThing), n"Tune");
}
