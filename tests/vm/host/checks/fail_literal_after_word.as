// error: Expected
FString Word() { return"word"; }

void Test_It(FUnitTest& T) {}
