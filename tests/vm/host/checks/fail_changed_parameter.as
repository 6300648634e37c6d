// error: read-only
void Bump(int Count) { Count += 1; }

void Test_It(FUnitTest& T) {}
