// error: No tests were found.
void Test_WithoutItsParameter() {}
