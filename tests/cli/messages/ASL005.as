//// A member
class ADoor : AActor { int Count; void Tally() { OnHit.AddLambda([&Count]() { Count += 1; }); } }

//// A new variable
void Tally(int Start) { OnHit.AddLambda([int& Count = Start]() { Show(Count); }); }

//// Another type
void Tally(int Count) { OnHit.AddLambda([float& Count]() { Show(Count); }); }

//// A parameter that is changed
void Tally(int Count) { OnHit.AddLambda([&]() { Count += 1; }); }

//// A reference
void Tally(int& Count) { OnHit.AddLambda([&Count]() { Count += 1; }); }

//// A reference that is only read
void Tally(int& Count) { OnHit.AddLambda([&Count]() { Show(Count); }); }

//// [plain] A reference
void tally(int&out count) { [&] { count = 1; }(); }

//// The counter of a loop
void Tally() { for (int I = 0; I < 3; ++I) OnHit.AddLambda([&]() { Show(I); }); }

//// Hidden where it is called
void Tally() { int Count = 0; auto Bump = [&] { Count += 1; }; { int Count = 1; Bump(); } }
