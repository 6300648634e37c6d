// One layout inside the other, and the code that is joined to make room for bodies in place.
event void FOnPushed(int Force);

class AGate : AActor
{
    FOnPushed Pushed;

    void JoinedInsideInPlace(int Weight)
    {
        Pushed.AddLambda([Weight](int Force) {
            Step();
            auto Inner = [Weight]() {
                Step();
                Step();
            };
            Inner();
            Step();
        });
    }

    void BetweenBodies(int Weight)
    {
        Pushed.AddLambda([Weight](int Force) {
            Step();
        }); Step();
        Step(); Pushed.AddLambda([Weight](int Force) {
            Step();
        });
        Pushed.AddLambda([int Start = Step()](int Force) {
            Step();
        });
    }
}

void Run()
{
    AGate Gate = SpawnActor(AGate);
    Gate.JoinedInsideInPlace(1);
    Gate.BetweenBodies(1);
    Gate.Pushed.Broadcast(1);
    Step();
}
