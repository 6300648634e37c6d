//// Plain code
void later(Door@ door) { schedule([door]() { door.open(); }); }

//// [plain] Unreal code
UFUNCTION()
void Greet() { OnReady.AddLambda([]() {}); }
