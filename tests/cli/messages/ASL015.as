//// [create] With `once`
class ADoor : AActor { void Watch() { OnOpened.AddLambda([]() once {}); } }
