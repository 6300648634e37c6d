// error: Unknown preprocessor flag in '#if MOBILE'
#if MOBILE
#endif

void Test_It(FUnitTest& T) {}
