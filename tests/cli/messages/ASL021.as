//// Of no known type
void Order() { Gameplay::GetActors().Sort([](AActor A, AActor B) { return A.Score < B.Score; }); }

//// A set
int FirstEven(TSet<int> All) { return All.IndexOfByPredicate([](int Value) { return Value % 2 == 0; }); }
