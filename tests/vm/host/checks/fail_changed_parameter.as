// error: Expression is not an l-value
void Bump(int Count) { Count += 1; }

void Test_It(FUnitTest& T) {}
