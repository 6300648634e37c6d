// error: private method
void Test_It(FUnitTest& T) { FUnitTest Copy = T; }
