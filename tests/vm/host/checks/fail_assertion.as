// error: fail_assertion.as:4: expected 1, got 2
void Test_It(FUnitTest& T)
{
	T.AssertEquals(1, 2);
}
