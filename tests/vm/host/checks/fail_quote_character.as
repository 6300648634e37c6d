// error: Instead found '<string constant>'
void Test_It(FUnitTest& T)
{
	int Quote = '"';
	FName Missed = n"Name";
}
