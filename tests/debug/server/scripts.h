// The folder of scripts that the engine has loaded.
//
// The engine makes a module of each file, and the host makes one of them all. So here a module is a section.
#pragma once

#include "../../vm/host/vm.h"
#include "wire.h"

#include <optional>

namespace scripts {

void setUp(const std::string& folder, const std::string& prelude);

enum class Outcome : uint8_t { Loaded, Failed, Refused };

// Compiles the folder, and reloads it as during play. Unless that gives `Loaded`, the old code stays.
Outcome load();

// One message for each file that the last `load` compiled anew or has something to say about.
std::vector<Message> latestDiagnostics();
// The same, for those that have something wrong.
std::vector<Message> currentDiagnostics();

asIScriptModule* loaded(); // Null before the first success.

// `Doors.Gate` for `Doors/Gate.as` in the folder.
std::string moduleOf(const std::string& path);

// The loaded module that has this path, or else this name.
std::optional<std::string> findModule(const std::string& path, const std::string& name);

// The nearest line with code, from this one on, in any function of the module. -1 if there is none.
int nextLineWithCode(const std::string& module, int line);

// The prelude stands for C++.
bool isNative(const char* section);

// Whether the function that is at this line is `__generated`.
bool isGenerated(const asIScriptFunction& function, const std::string& section, int line);

} // namespace scripts
