// error: Unknown access specifier 'Friends'
class AThing : AActor
{
	access:Friends int Secret = 0;
}

void Test_It(FUnitTest& T) {}
