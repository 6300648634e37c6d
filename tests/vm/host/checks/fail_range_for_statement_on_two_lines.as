// error: (5:11): Expected '('
void Test_It(FUnitTest& T)
{
	TArray<int> Items;
	for (int Item : Items)
		T.AssertEquals(
			1, Item);
}
