// error: void Test_It(FUnitTest&inout) | Line 5 | Col 2
void Test_It(FUnitTest& T)
{
	Log("before");
	Throw("stop");
}
