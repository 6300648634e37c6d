#include "text.h"

#include <cctype>
#include <climits>
#include <cstdio>
#include <cstdlib>

namespace {

bool problemLogged = false;
LogListener logListener = nullptr;

void record(const std::string& path, int row, int column, const std::string& message, bool isProblem) {
    static std::string heading;
    if (path != heading) {
        heading = path;
        char absolute[PATH_MAX];
        std::printf("%s:\n", realpath(path.c_str(), absolute) ? absolute : path.c_str());
    }
    std::printf(" (%d:%d): %s\n", row, column, message.c_str());
    if (logListener) logListener(path, row, column, message, isProblem);
}

} // namespace

bool isSpace(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

bool isWordChar(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool startsWith(std::string_view text, std::string_view prefix) { return text.substr(0, prefix.size()) == prefix; }

std::string trimmed(const std::string& text) {
    size_t begin = 0;
    size_t end = text.size();
    while (begin < end && isSpace(text[begin])) ++begin;
    while (begin < end && isSpace(text[end - 1])) --end;
    return text.substr(begin, end - begin);
}

std::string lowercase(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

void logMessage(const std::string& path, int row, int column, const std::string& message) {
    record(path, row, column, message, false);
}

void logProblem(const std::string& path, int row, int column, const std::string& message) {
    problemLogged = true;
    record(path, row, column, message, true);
}

bool anyProblemLogged() { return problemLogged; }

void forgetProblems() { problemLogged = false; }

void setLogListener(LogListener listener) { logListener = listener; }
