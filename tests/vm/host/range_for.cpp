// The engine expands range-for with a regular expression that knows nothing of comments, strings or nesting.
// This matcher accepts the same text. std::regex would overflow the stack on long joined lines.
#include "preprocess.h"

#include "text.h"

#include <algorithm>
#include <optional>

namespace {

constexpr size_t none = std::string::npos;

// Positions in `for (variable : range) body`.
struct Match {
    size_t open;
    size_t colon;
    size_t close;
    size_t end; // After the body's `{`, or else after the last `;` of the line on which the body starts.
};

size_t skipSpace(const std::string& text, size_t at) {
    while (at < text.size() && isSpace(text[at])) ++at;
    return at;
}

size_t findAny(const std::string& text, const char* chars, size_t from) {
    return std::min(text.find_first_of(chars, from), text.size());
}

size_t matchBody(const std::string& text, size_t from) {
    const size_t begin = skipSpace(text, from);
    if (text[begin] == '{') return begin + 1;
    const size_t semicolon = text.rfind(';', findAny(text, "\r\n", begin));
    return semicolon != none && semicolon >= begin ? semicolon + 1 : none;
}

std::optional<Match> matchAfterKeyword(const std::string& text, size_t from) {
    const size_t open = skipSpace(text, from);
    if (text[open] != '(') return std::nullopt;
    const size_t colon = findAny(text, ":;{", open);
    if (text[colon] != ':' || text[colon + 1] == ':') return std::nullopt;

    // The range is as long as it can be: it runs to the last `)` that a body follows.
    for (size_t close = findAny(text, ";{\n", colon) - 1; close > colon + 1; --close) {
        const size_t end = text[close] == ')' ? matchBody(text, close + 1) : none;
        if (end != none) return Match{open, colon, close, end};
    }
    return std::nullopt;
}

std::string markVariable(std::string declaration) {
    size_t name = declaration.size();
    while (name > 0 && isSpace(declaration[name - 1])) --name;
    while (name > 0 && isWordChar(declaration[name - 1])) --name;
    return declaration.insert(name, std::string(" ") + loopVariableMark + " ");
}

std::string expand(const std::string& text, const Match& match) {
    const auto between = [&](size_t before, size_t end) { return text.substr(before + 1, end - before - 1); };
    const std::string header =
        "(auto _Iterator = " + between(match.colon, match.close) + ".Iterator(); _Iterator.CanProceed;)";
    const std::string variable = markVariable(between(match.open, match.colon)) + "= _Iterator.Proceed();";
    const std::string body = between(match.close, match.end);

    if (body.back() == '{') return header + body + variable;
    // An empty statement ends the loop before its variable is declared, which then fails to compile.
    return header + (trimmed(body) == ";" ? ";{" : "{") + variable + body + "}";
}

} // namespace

std::string expandRangeFors(const std::string& text) {
    std::string result;
    size_t copied = 0;
    for (size_t at = text.find("for"); at != none; at = text.find("for", std::max(at + 1, copied))) {
        if (const auto match = matchAfterKeyword(text, at + 3)) {
            result.append(text, copied, match->open - copied).append(expand(text, *match));
            copied = match->end;
        }
    }
    return result.append(text, copied);
}
