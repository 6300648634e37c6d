// error: An expected exception was not thrown
void Test_It(FUnitTest& T) { Test::ExpectThrows(1); }
