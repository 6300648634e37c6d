// error: Instead found identifier 'Second'
class AThing : AActor
{
	TArray<int> Items;
	int Sum = 0;
	void First() { for (int Item : Items) Sum += Item; } void Second() { Sum = 0; }
}

void Test_It(FUnitTest& T) {}
