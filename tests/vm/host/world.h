// Unreal's object model: who is alive, who owns whom, and which functions can be called by name.
#pragma once

#include "values.h"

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

} // namespace world

// These register natives for the prelude and for generated code.
void registerObjects();
void registerDelegates();
void registerTimers();
