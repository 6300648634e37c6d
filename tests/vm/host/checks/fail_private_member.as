// error: private property 'Secret'
class AThing : AActor
{
	private int Secret = 0;
}

void Test_It(FUnitTest& T)
{
	T.AssertEquals(0, SpawnActor(AThing).Secret);
}
