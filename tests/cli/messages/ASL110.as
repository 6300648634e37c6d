//// A local
int Total() { int Sum = 0; auto Add = [=](int Value) { Sum += Value; }; Add(1); return Sum; }

//// A member
class ADoor : AActor { int Count; void Watch() { OnHit.AddLambda([Count]() { Count += 1; Show(Count); }); } }

//// A reference
void Tally(int& Count) { OnHit.AddLambda([Count]() { Count += 1; Show(Count); }); }

//// The function reads the original
int Highest() { int Best = 0; auto See = [=](int Score) { if (Score > Best) Best = Score; }; See(9); return Best; }
