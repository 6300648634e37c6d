//// [declarations] A method that the lambda is given to
class APort : AActor
{
    void Load(UStudioLoader Loader) { Loader.Fetch(this, []() { Show(); }); }
}
