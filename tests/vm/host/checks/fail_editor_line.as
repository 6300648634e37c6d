// error: 'Always' is outside #if EDITOR
class AThing : AActor
{
	void Always() {} #if EDITOR/**/ void Preview() {} #endif/**/
}

void Test_It(FUnitTest& T) {}

void Caller(AThing Thing) { Thing.Always(); }
