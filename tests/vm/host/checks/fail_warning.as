// error: (5:2): Unreachable code
void Test_It(FUnitTest& T)
{
	return;
	Log("never");
}
