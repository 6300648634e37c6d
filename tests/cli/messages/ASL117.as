//// A capture that differs on each pass
class ABar : AActor { void Bind() { for (int Index = 0; Index < 3; ++Index) System::SetTimer([Index] latest { Show(Index); }, 1.0, false); } }

//// `once`
class ABell : AActor { void Ring(int Pitch) { for (int Index = 0; Index < 3; ++Index) System::SetTimer([Pitch] once latest { Show(Pitch); }, 1.0, false); } }
