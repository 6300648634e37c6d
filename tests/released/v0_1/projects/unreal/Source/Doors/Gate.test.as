void TestGate() {}
