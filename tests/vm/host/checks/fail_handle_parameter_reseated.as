// error: 'Actor' is a read-only handle, and cannot be assigned
void Forget(AActor Actor) { Actor = nullptr; }

void Test_It(FUnitTest& T) {}
