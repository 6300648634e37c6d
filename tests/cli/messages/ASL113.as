//// A stored delegate
class UBurn : UGameplayAbility { FTimerDynamicDelegate Pulse; void Prepare(int Damage) { Pulse = [Damage] { Hurt(Damage); }; } }

//// A named owner
class AHero : AActor { void Burn(UGameplayAbility Ability) { System::SetTimer(Ability, [] { Hurt(); }, 1.0, true); } }
