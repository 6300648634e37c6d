// What the cases of diagnostics use and never declare, as a studio's C++ would give it. `asl` does not see this file.

struct FAnyEvent
{
	void AddUFunction(UObject Object, FName Function) const {}
	void BindUFunction(UObject Object, FName Function) const {}
	void Unbind(UObject Object, FName Function) const {}
	void UnbindObject(UObject Object) const {}
	bool IsBound() const { return true; }
}

struct FAnyResult
{
	FAnyEvent OnComponentHit;

	FTimerHandle opImplConv() const { return FTimerHandle(); }
}

const FAnyEvent E, OnHit, OnReady, OnSeen, Percent;
const int A = 1, B = 2;

class UStudioLoader { void Fetch(UObject Object, FName Function) {} }
class UButton { FAnyEvent OnClicked; }
class UUserWidget {}

namespace Studio { void After(UObject Object, FName Function) {} }

FAnyResult Engine() { return FAnyResult(); }
bool IsBusy() { return false; }
void Engine(int Number) {}
void Engine(FTimerHandle& Timer) {}
void Stop(FTimerHandle Timer) {}
void Log(bool bFirst, bool bSecond) {}
void Fetch(int Number, UObject Object, FName Function) {}
void SetTimer(UObject Object, FName Function, float Seconds) {}
void G(UObject Object, FName Function) {}
void F(float Number) {}
void Use(float Number) {}
void Take(int Number) {}
void Show(int Number = 0) {}
void Swing(float Number = 0) {}
void Hit(int Number) {}
void Hurt(int Number) {}
void Fill(int Number) {}
void Flash() {}
void Buy(UObject Object) {}

void Test_Compiles(FUnitTest& T) {}
