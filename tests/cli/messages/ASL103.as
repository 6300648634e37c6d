//// An event that cannot be named twice
class ADoor : AActor
{
    void Watch(int Weight) { Studio::Hub().OnPushed.AddLambda([Weight]() { Swing(Weight); }); }
    void Ignore() { Studio::Hub().OnPushed.UnbindObject(this); }
}
