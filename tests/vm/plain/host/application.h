// The little that scripts get beyond the standard add-ons.
#pragma once

#include <angelscript.h>

// Returns whether the engine accepted every declaration.
bool registerApplication(AngelScript::asIScriptEngine& engine);

// The sum of what scripts have passed to `count_alive`.
int countedObjects();
