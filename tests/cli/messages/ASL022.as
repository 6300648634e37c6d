//// In a free function
void Type(FString Text) { System::SetTimer([Text]() latest { Search(Text); }, 0.3, false); }

//// A callable local
class ABox : AActor { void Type(FString Text) { auto Go = [Text]() latest { Search(Text); }; OnTyped.AddLambda(Go); } }

//// With a handle
class ABox : AActor { UObject Watch(int Step) { return OnHit.AddLambda([Step]() latest { Take(Step); }); } }

//// With an owner
class ABox : AActor { void Watch(AActor Guard) { OnHit.AddWeakLambda(Guard, []() latest { Take(); }); } }

//// [plain] On the plain target
void later(int size) { schedule([size]() latest { resize(size); }); }
