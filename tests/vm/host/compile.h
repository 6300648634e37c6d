#pragma once

#include "program.h"
#include "vm.h"

// Builds a translated program into one module. Returns null, having logged why, if that fails.
asIScriptModule* compile(Program& program, const char* name);
