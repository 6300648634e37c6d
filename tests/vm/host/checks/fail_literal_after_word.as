// error: No matching symbol 'returFName'
FString Word() { return"word"; }

void Test_It(FUnitTest& T) {}
