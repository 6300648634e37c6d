//// In Tick
class ADoor : AActor { void Tick(float Time) { OnPushed.AddLambda([Time]() { Swing(Time); }); } }

//// In a method that Tick calls
delegate void FStep();
class ABrute : AActor
{
    TArray<FStep> Steps;
    void Tick(float Time) { Plan(2); }
    void Plan(int Power) { Steps.Add([Power] { Hit(Power); }); }
}
