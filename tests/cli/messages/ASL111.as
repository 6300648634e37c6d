//// A timer's handle
void Burn(FTimerHandle Last) { FTimerHandle Timer = Last; Timer = System::SetTimer([=] { System::ClearAndInvalidateTimerHandle(Timer); }, 1.0, true); }
