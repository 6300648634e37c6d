// What a program that runs scripts on this host starts with.
#pragma once

#include <optional>
#include <string>

void registerNatives();

// The text of a file, without its byte order mark.
std::optional<std::string> readScript(const std::string& path);
