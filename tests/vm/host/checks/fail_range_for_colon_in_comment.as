// error: Unmatched '{'
void Test_It(FUnitTest& T)
{
	TArray<int> Items;
	for (/*line:4*/ int Item : Items) {}
}
