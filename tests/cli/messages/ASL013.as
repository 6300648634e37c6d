//// Its own handle, as it is declared
void Watch() { UObject Handle = OnHit.AddLambda([=]() { OnHit.RemoveLambda(Handle); }); }

//// Its own handle, as it is assigned
void Watch() { UObject Handle; Handle = OnHit.AddLambda([Handle]() { OnHit.RemoveLambda(Handle); }); }

//// Its own name
void Spin() { auto Again = [=]() once { Again(); }; }

//// A timer's handle that has no value yet
void Burn() { FTimerHandle Timer; Timer = System::SetTimer([=] { System::ClearAndInvalidateTimerHandle(Timer); }, 1.0, true); }
