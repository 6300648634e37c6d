// error: Unknown class specifier NotBlueprintType
UCLASS(Abstract, NotBlueprintType)
class UThing {}

void Test_It(FUnitTest& T) {}
