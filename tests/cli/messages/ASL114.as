//// With no captures
class AHud : AActor { void Burst() { for (int I = 1; I <= 3; ++I) System::SetTimer([] { Flash(); }, I, false); } }
