//// A misspelt binder
event void FOnRung();
void Watch(FOnRung& OnRung) { OnRung.AddLamda([] {}); }

//// An algorithm by another language's name
bool HasElder(const TArray<int>& Ages) { return Ages.Any([](int Age) { return Age > 60; }); }

//// Nothing is close
delegate void FJob();
struct FJobs { void Queue(FJob Job) {} }
void Plan(FJobs& Jobs) { Jobs.Schedule([] {}); }

//// [plain] No method takes a callback
class Door { void open() {} }
void plan(Door@ door) { door.later([] {}); }
