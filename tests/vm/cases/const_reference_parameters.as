// A lambda may take `const int&` where its delegate passes `int`, and the other way round.
event void FOnCount(int Count);
event void FOnCountByReference(const int& Count);

class ACounter : AActor
{
	FOnCount OnCount;
	FOnCountByReference OnCountByReference;
	int Sum = 0;

	void Listen(int Factor)
	{
		OnCount.AddLambda([](const int& Count) { Sum += Count; });
		OnCount.AddLambda([Factor](const int& Count) { Sum += Count * Factor; });
		OnCount.AddLambda([Factor](const int& Count) latest { Sum += Count * Factor * Factor; });
		OnCountByReference.AddLambda([](int Count) { Sum += Count; });
	}
}

void Test_EachIsBoundAndCalled(FUnitTest& T)
{
	auto Counter = SpawnActor(ACounter);
	Counter.Listen(10);
	Counter.OnCount.Broadcast(2);
	T.AssertEquals(222, Counter.Sum);
	Counter.OnCountByReference.Broadcast(1000);
	T.AssertEquals(1222, Counter.Sum);
}
