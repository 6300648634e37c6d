//// In Tick
class ADoor : AActor { void Tick(float Time) { OnPushed.AddLambda([Time]() { Swing(Time); }); } }
