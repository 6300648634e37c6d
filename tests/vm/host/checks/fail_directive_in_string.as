// error: #endif without #if
void Test_It(FUnitTest& T)
{
	Log("#endif");
}
