//// In a script with no lambda
void Leave(AActor Hub, UObject Handle) { Hub.OnDestroyed.RemoveLambda(Handle); }
