// error: Instead found identifier 'Kind'
namespace Yard { enum EKind { Crate } }

void Test_It(FUnitTest& T)
{
	TArray<Yard::EKind> Kinds;
	for (Yard::EKind Kind : Kinds) {}
}
