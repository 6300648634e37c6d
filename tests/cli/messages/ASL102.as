//// A timer
class ADoor : AActor
{
    void Tick(float Delta) { System::SetTimer([Delta]() { Swing(Delta); }, 1.0, false); }
}
