//// In a method
class APort : AActor
{
    void Load(UStudioLoader Loader) { Loader.Fetch([]() { Show(); }); }
}

//// In a free function
void Load(UStudioLoader Loader) { Loader.Fetch([]() { Show(); }); }
