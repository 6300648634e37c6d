//// Of no known type
void Order() { Gameplay::GetActors().Sort([](AActor A, AActor B) { return A.Score < B.Score; }); }

//// A set
int Even(TSet<int> All) { return All.CountIf([](int Value) { return Value % 2 == 0; }); }
