// What the engine's debug server does with each message, and at each line of script.
#pragma once

#include <string>

namespace debugger {

// `database` is the JSON that tells a language server of the engine's types.
void attach(const std::string& database);

// Waits for messages and answers them. The engine does that between calls of script, and while it is paused.
void serve();

} // namespace debugger
