// error: Expected ',' or ';'
void Test_It(FUnitTest& T)
{
	TArray<int> Items;
	// The range runs to the last closing bracket, which here is the call's.
	for (int Item : Items) Log("again");
}
