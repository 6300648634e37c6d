// error: Unexpected token
class AThing : AActor
{
	TArray<int> Items;
	void First() { for (int Item : Items) Log("a"); } void Second() { if (true) { Log("b"); } else { Log("c"); } }
}

void Test_It(FUnitTest& T) {}
