//// The overridden method
class AGate : ADoor
{
    void Open() override { System::SetTimer([]() { Super::Open(); }, 1.0, false); }
}
