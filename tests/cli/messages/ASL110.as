//// A local
int Total() { int Sum = 0; auto Add = [=](int Value) { Sum += Value; }; Add(1); return Sum; }

//// A member
class ADoor : AActor { int Count; void Watch() { OnHit.AddLambda([Count]() { Count += 1; Show(Count); }); } }

//// A reference
void Tally(int& Count) { OnHit.AddLambda([Count]() { Count += 1; Show(Count); }); }
