//// A timer that needs an actor
UFUNCTION(Meta = (CallbackLifetime = "Once")) void After(AActor Actor, FName Function, float Seconds) {}
class AHud : AActor { void Burst() { for (int Shot = 1; Shot <= 3; ++Shot) After([] { Flash(); }, Shot); } }
