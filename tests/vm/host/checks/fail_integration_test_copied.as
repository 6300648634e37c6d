// error: private method
void Copy(FIntegrationTest& From, FIntegrationTest& To) { To = From; }

void Test_It(FUnitTest& T) {}
