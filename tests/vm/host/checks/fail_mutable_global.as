// error: 'Count' must be const
int Count = 0;

void Test_It(FUnitTest& T) {}
