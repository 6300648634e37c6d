// error: changed during a range-for
void Test_It(FUnitTest& T)
{
	TArray<int> Items;
	Items.Add(1);
	for (int Item : Items)
		Items.Remove(Item);
}
