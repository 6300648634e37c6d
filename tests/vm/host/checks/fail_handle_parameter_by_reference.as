// error: 'Actor' is a read-only handle
void Look(int Times, AActor& Actor) {}
void Pass(AActor Actor) { Look(2, Actor); }

void Test_It(FUnitTest& T) {}
