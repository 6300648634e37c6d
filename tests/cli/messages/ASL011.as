//// In a larger expression
void Watch(TArray<UObject>& Handles) { Handles.Add(OnHit.AddLambda([]() {})); }

//// From a delegate
void Watch() { UObject Handle = Done.BindLambda([]() {}); }

//// Of another type
void Watch() { FDelegateHandle Handle = OnHit.AddLambda([]() {}); }

//// Removed with no handle
event void FOnHit();
void Watch(FOnHit& OnHit) { OnHit.AddLambda([]() {}); OnHit.RemoveLambda(); }

//// Removed where none was taken
event void FOnHit();
void Watch(FOnHit& OnHit, UObject Handle) { OnHit.AddLambda([]() {}); OnHit.RemoveLambda(Handle); }

//// A lambda in place of its handle
void Watch() { auto Flash = []() {}; OnHit.AddLambda(Flash); OnHit.RemoveLambda(Flash); }
