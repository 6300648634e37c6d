//// A closure's timer
class UBurn : UGameplayAbility { void Ignite(int Damage) { System::SetTimer([Damage]() { Hurt(Damage); }, 1.0, true); } }
