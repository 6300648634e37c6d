//// In Tick
class ADoor : AActor { void Tick(float Time) { OnPushed.AddLambda([Time]() { Swing(Time); }); } }

//// In the construction script
class ALamp : AActor { void ConstructionScript() { int Hue = 2; OnDestroyed.AddLambda([Hue] { Show(Hue); }); } }
