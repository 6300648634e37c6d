// error: No matching signatures to 'FActorDestroyedSignature::AddUFunction(const AThing
class AThing : AActor
{
	void Bind(AActor Other) const { Other.OnDestroyed.AddUFunction(this, n"Run"); }
}

void Test_It(FUnitTest& T) {}
