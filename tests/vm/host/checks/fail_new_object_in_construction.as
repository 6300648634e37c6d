// error: NewObject was called during construction
class AThing : AActor
{
	UObject Part;
	default Part = NewObject(this, UObject);
}

void Test_It(FUnitTest& T)
{
	SpawnActor(AThing);
}
