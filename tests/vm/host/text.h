// Small string helpers, and the compiler log.
#pragma once

#include <string>
#include <string_view>

bool isSpace(char c);
bool isWordChar(char c);
bool startsWith(std::string_view text, std::string_view prefix);
std::string trimmed(const std::string& text);
std::string lowercase(std::string text);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);

// Prints a message in the engine's format: a line `<absolute path>:`, then ` (row:column): message`.
void logMessage(const std::string& path, int row, int column, const std::string& message);

// The same, and the run fails. Warnings come here too, since generated code must add none.
void logProblem(const std::string& path, int row, int column, const std::string& message);
bool anyProblemLogged();
void forgetProblems();

// Hears of each message, besides its being printed.
using LogListener = void (*)(const std::string& path, int row, int column, const std::string& message, bool isProblem);
void setLogListener(LogListener listener);
