// error: UTHING has the same Unreal name as AThing
class AThing : AActor {}
namespace Other { class UTHING {} }

void Test_It(FUnitTest& T) {}
