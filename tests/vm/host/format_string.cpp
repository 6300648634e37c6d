// Expands `f"..."` into a chain of calls.
#include "preprocess.h"

#include "text.h"

namespace {

bool isOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// The specifier is a run of format characters that reaches back from the end of the hole to a colon.
size_t findSpecifierColon(const std::string& hole) {
    for (size_t i = hole.size(); i-- > 0;) {
        if (hole[i] == ':') return i;
        if (isOneOf(hole[i], "<>^=")) {
            const bool hasFill = i > 0 && hole[i - 1] != ':';
            if (hasFill) --i;
        } else if (!isOneOf(hole[i], " \t0123456789bcdeEfFgGnoxX%,.-+(#")) {
            break;
        }
    }
    return std::string::npos;
}

std::string appendText(const std::string& text) { return text.empty() ? "" : ".__Then(\"" + text + "\")"; }

std::string appendHole(const std::string& hole) {
    const std::string whole = trimmed(hole);
    if (whole.empty()) return "";
    const size_t colon = whole.back() == '=' ? std::string::npos : findSpecifierColon(whole);
    const std::string specifier = colon == std::string::npos ? "" : whole.substr(colon + 1);

    std::string expression = whole.substr(0, colon);
    std::string label;
    if (!expression.empty() && expression.back() == '=') {
        expression.pop_back();
        label = trimmed(expression) + " = ";
    }
    return appendText(label) + ".__Then((" + expression + "), \"" + specifier + "\")";
}

} // namespace

std::string expandFormatString(const std::string& contents) {
    std::string code = "(FString()";
    std::string text;
    for (size_t i = 0; i < contents.size(); ++i) {
        const char c = contents[i];
        const bool escapedBrace = isOneOf(c, "{}") && contents[i + 1] == c;
        if (c != '{' || escapedBrace) {
            text += c;
            if (escapedBrace) ++i;
            continue;
        }
        const size_t close = contents.find('}', i);
        if (close == std::string::npos) break; // The engine drops an unclosed hole without a word.
        code += appendText(text) + appendHole(contents.substr(i + 1, close - i - 1));
        text.clear();
        i = close;
    }
    return code + appendText(text) + ")";
}
