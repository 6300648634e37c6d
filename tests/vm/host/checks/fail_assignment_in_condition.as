// error: Assignment is not allowed
void Test_It(FUnitTest& T)
{
	bool bDone = false;
	if (bDone = true)
		return;
}
