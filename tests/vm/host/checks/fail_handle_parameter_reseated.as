// error: Expression is not an l-value
void Forget(AActor Actor) { Actor = nullptr; }

void Test_It(FUnitTest& T) {}
