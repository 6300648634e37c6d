// error: No matching symbol 'Get'
UObject Target(TWeakObjectPtr<UObject> Weak) { return Weak.Get(); }

void Test_It(FUnitTest& T) {}
