//// An event whose delegate is not declared
void Watch(AActor Actor) { Actor.OnTakeRadialDamage.AddLambda([] { Flash(); }); }
