//// A timer's handle
void Burn() { FTimerHandle Timer; Timer = System::SetTimer([=] { System::ClearAndInvalidateTimerHandle(Timer); }, 1.0, true); }
