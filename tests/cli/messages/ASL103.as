//// A lambda with a capture
class ADoor : AActor
{
    void Watch(int Weight) { OnPushed.AddLambda([Weight]() { Swing(Weight); }); }
    void Ignore() { OnPushed.UnbindObject(this); }
}
