// error: 'Always' is outside #if EDITOR
#if EDITOR
void Preview() {}
#endif
void Always() {}

void Test_It(FUnitTest& T) {}

void Caller() { Always(); }
