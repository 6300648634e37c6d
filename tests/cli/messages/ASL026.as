//// Removing from an event
event void FOnHit();
void Watch(FOnHit& OnHit) { UObject Handle = OnHit.AddLambda([]() {}); OnHit.Remove(Handle); }

//// Unbinding a delegate in another function
delegate void FDone() owning;
void Start(FDone& Done) { Done.BindLambda([]() {}); }
void Stop(FDone& Done) { Done.Unbind(); }

//// Assigning nullptr
delegate void FDone() owning;
void Start(FDone& Done) { Done.BindLambda([]() {}); Done = nullptr; }

//// A method of a handle
event void FOnHit();
bool Watch(FOnHit& OnHit) { UObject Handle = OnHit.AddLambda([]() {}); return Handle.IsValid(); }

//// Testing a delegate
delegate void FDone() owning;
void Start() { FDone Done = []() {}; if (Done) Done(); }

//// Calling a delegate that is not owning
delegate void FDone();
class ADoor : AActor { FDone Done; void Open() { Done = []() {}; Done(); } }

//// Testing an optional
bool HasAdult(TArray<int> Ages) { auto Found = Ages.FindByPredicate([](int Age) { return Age > 17; }); return Found != nullptr; }
