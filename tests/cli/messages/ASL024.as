//// In a lambda that is only called
void Test_Now(FUnitTest& T) { [=] { T.AssertTrue(true); }(); }

//// In a lambda that is bound
void IntegrationTest_Later(FIntegrationTest& T) { OnReady.AddLambda([T]() { T.AssertTrue(true); }); }
