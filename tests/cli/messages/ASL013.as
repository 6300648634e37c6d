//// Its own handle, as it is declared
void Watch() { UObject Handle = OnHit.AddLambda([=]() { OnHit.RemoveLambda(Handle); }); }

//// Its own handle, as it is assigned
void Watch() { UObject Handle; Handle = OnHit.AddLambda([Handle]() { OnHit.RemoveLambda(Handle); }); }

//// Its own name
void Spin() { auto Again = [=]() once { Again(); }; }
