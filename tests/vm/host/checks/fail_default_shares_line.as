// error: takes the rest of its line
class AThing : AActor
{
	int Size;
	default Size = 1; void Run() {}
}

void Test_It(FUnitTest& T) {}
