//// By name
void Tally(int Count) { OnHit.AddLambda([&Count]() { Count += 1; }); }

//// With a type
void Tally(int Count) { OnHit.AddLambda([int& Count]() { Count += 1; }); }

//// By default
void Tally(int Count) { OnHit.AddLambda([&]() { Count += 1; }); }
