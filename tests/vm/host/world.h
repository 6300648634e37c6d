// Unreal's object model: who is alive, who owns whom, and which functions can be called by name.
#pragma once

#include "values.h"

#include <map>

struct Program;

// What the engine knows of a UObject. Neither this nor the script object is ever freed: being collected is only a
// state, so that a script with a lifetime bug fails its test and does not crash the host.
struct Object {
    asIScriptObject* script = nullptr;
    Object* outer = nullptr;
    std::string name;
    bool rooted = false;
    bool destroyed = false;
    bool collected = false;

    bool isValid() const { return !destroyed && !collected; }
};

namespace world {

void load(const Program& program, asIScriptModule& module);

// Drops every object, and begins a new world with its subsystems.
void reset();

Object* find(const void* script); // Null for null, and for anything that is not a UObject.
bool contains(const Object& object);

// Raises a script exception and returns null if the object is null or has no such UFUNCTION.
asIScriptFunction* findUFunction(const Object* object, const Name& name);

// Marks from the roots, and sweeps the rest out of `live`.
void collectGarbage(std::vector<Object*>& live);

void clearTimers();

// For its lifetime, an object is the world context. The engine makes it the object whose function it calls.
class Context {
public:
    explicit Context(const Object* object = nullptr);
    Context(const Context& /*other*/) : Context() {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
    Context& operator=(const Context& /*other*/) { return *this; }
    ~Context();

private:
    const Object* outer;
};

// Whether every class and UFUNCTION that is loaded is in the other program too. If not, a reload during play is refused.
bool canReload(const Program& program);

// Gives each object a new script object of the class now loaded, and returns the new ones by the old.
std::map<void*, asIScriptObject*> replaceScriptObjects();

// A soft reload: objects are copied field by field, by name and type, and bindings are kept by function name.
void reload(const Program& program, asIScriptModule& module);

} // namespace world

// These register natives for the prelude and for generated code.
void registerObjects();
void registerDelegates();
void registerTimers();
