// Timers on a clock that only `Test::Advance` moves. They hold their objects weakly.
#include "world.h"

#include <algorithm>
#include <map>
#include <set>

namespace {

// The function goes by its name, which outlasts a reload.
using Target = std::pair<const Object*, std::string>;

struct Timer {
    Target target;
    double due;
    double period; // 0 unless it loops.
};

double now = 0;
int lastId = 0;
std::map<int, Timer> timers;
std::map<Target, int> idsByTarget;
std::set<std::pair<double, int>> queue; // Due time and id, so that a tie goes to the older timer.

void start(int id, const Timer& timer) {
    timers[id] = timer;
    idsByTarget[timer.target] = id;
    queue.emplace(timer.due, id);
}

void stop(int id) {
    const auto found = timers.find(id);
    if (found == timers.end()) return;
    queue.erase({found->second.due, id});
    idsByTarget.erase(found->second.target);
    timers.erase(found);
}

int idOf(const Target& target) {
    const auto found = idsByTarget.find(target);
    return found == idsByTarget.end() ? 0 : found->second;
}

Target targetOf(void* script, const Name& name) { return {world::find(script), name.key()}; }

// As in Unreal, a time that is not positive only clears the timer.
int setTimer(void* script, const Name& name, float seconds, bool looping) {
    const Target target = targetOf(script, name);
    const asIScriptFunction* method = world::findUFunction(target.first, name);
    if (!method) return 0;
    if (method->GetParamCount() != 0) {
        vm::raise("Signature mismatch: the timer function '" + name.text + "' takes parameters.");
        return 0;
    }
    if (!world::contains(*target.first)) {
        vm::raise("A timer needs a world, and the Outers of " + target.first->name + " do not reach one.");
        return 0;
    }
    stop(idOf(target));
    if (seconds <= 0) return 0;
    start(++lastId, {target, now + seconds, looping ? seconds : 0});
    return lastId;
}

void advance(double seconds) {
    constexpr double tolerance = 1e-5; // A timer's time is a float32, and 0.1f is a little more than 0.1.
    const double end = now + seconds;
    while (!queue.empty() && queue.begin()->first <= end + tolerance) {
        const int id = queue.begin()->second;
        const Timer timer = timers.at(id);
        const auto& [object, name] = timer.target;
        now = std::max(now, timer.due);
        stop(id);
        if (!object->isValid()) continue;
        if (timer.period > 0) start(id, {timer.target, now + timer.period, timer.period});
        const world::Context context(object);
        vm::call(world::findUFunction(object, Name{name}), object->script);
    }
    now = std::max(now, end);
}

} // namespace

void world::clearTimers() {
    timers.clear();
    idsByTarget.clear();
    queue.clear();
}

void registerTimers() {
    vm::engine().SetDefaultNamespace("__Host");
    vm::bindFunction("int SetTimer(const __Object@+, const FName&in, float, bool)", setTimer);
    vm::bindFunction("int FindTimer(const __Object@+, const FName&in)",
                     [](void* script, const Name& name) { return idOf(targetOf(script, name)); });
    vm::bindFunction("void StopTimer(int)", stop);
    vm::bindFunction("void StopTimersOf(const __Object@+)", [](void* script) {
        for (const auto& [id, timer] : std::map<int, Timer>(timers))
            if (timer.target.first == world::find(script)) stop(id);
    });
    vm::bindFunction("bool IsTimerActive(int)", [](int id) { return timers.count(id) != 0; });

    vm::engine().SetDefaultNamespace("Test");
    vm::bindFunction("void Advance(double Seconds)", advance);
    vm::engine().SetDefaultNamespace("");
}
