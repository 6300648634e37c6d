// error: repeats one in AThing
class AThing : AActor
{
	UFUNCTION()
	void Run() {}
}

class AChild : AThing
{
	UFUNCTION()
	void Run() {}
}

void Test_It(FUnitTest& T) {}
