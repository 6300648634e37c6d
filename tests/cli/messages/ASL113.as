//// A stored delegate
class UBurn : UGameplayAbility { FTimerDynamicDelegate Pulse; void Prepare(int Damage) { Pulse = [Damage] { Hurt(Damage); }; } }
