// The character scanner: directives, macros and prefixed literals.
#include "preprocess.h"

#include "text.h"

#include <algorithm>
#include <optional>
#include <set>

namespace {

constexpr size_t none = std::string::npos;

struct Condition {
    std::string test; // In lowercase. `#else` negates it.
    bool holds = false;
    bool branchTaken = false;
    bool inElse = false;
};

struct Replacement {
    size_t begin;
    size_t end;
    std::string text;
};

// A macro whose name has not been reached yet.
struct OpenMacro {
    bool marksFunction;
    int parenDepth;
    size_t begin;
    size_t end;
};

// `A` and `Meta` for `A, Meta = (B = "x, y")) ...`. The list ends at its closing bracket.
std::vector<std::string> specifierNames(std::string_view list) {
    std::vector<std::string> names;
    std::string specifier;
    int depth = 0;
    bool inQuotes = false;
    for (const char c : list) {
        if (c == '"') inQuotes = !inQuotes;
        if (inQuotes) continue;
        if (depth == 0 && (c == ',' || c == ')')) {
            const std::string name = trimmed(specifier.substr(0, specifier.find('=')));
            if (!name.empty()) names.push_back(name);
            if (c == ')') break;
            specifier.clear();
            continue;
        }
        if (c == '(') ++depth;
        if (c == ')') --depth;
        specifier += c;
    }
    return names;
}

class Scanner {
public:
    Scanner(const std::string& path, std::string text, const Flags& flags)
        : path(path), flags(flags), text(std::move(text)) {}

    Preprocessed run() {
        for (; at < text.size(); ++at) {
            if (text[at] == '#' && comment == Comment::None) scanDirective();
            if (skipping && !isSpace(text[at])) text[at] = ' ';

            if (text[at] == '\n') endLine();
            else if (comment != Comment::None) scanComment();
            else if (text[at] == '"') scanQuote();
            else if (!inString) scanCode();
        }
        if (!conditions.empty()) error("Missing #endif.");

        size_t copied = 0;
        for (const Replacement& literal : literals) {
            result.text.append(text, copied, literal.begin - copied).append(literal.text);
            copied = literal.end;
        }
        result.text = expandRangeFors(result.text.append(text, copied));
        return std::move(result);
    }

private:
    enum class Comment { None, Line, Block };

    const std::string& path;
    const Flags& flags;
    std::string text;
    Preprocessed result;

    size_t at = 0;
    int line = 1;
    Comment comment = Comment::None;
    bool inString = false;
    size_t literalPrefix = none;
    std::vector<Replacement> literals;

    std::vector<Condition> conditions;
    bool skipping = false;
    bool inEditorCode = false;

    int braceDepth = 0;
    int parenDepth = 0;
    int namespaceDepth = 0;
    std::string typeName; // Of the class, struct or enum being scanned.
    size_t conditionsAroundType = 0;
    std::optional<OpenMacro> macro;

    void error(const std::string& message) const { logProblem(path, line, 1, message); }
    bool sees(std::string_view word) const { return startsWith(std::string_view(text).substr(at), word); }
    bool seesKeyword(std::string_view word) const { return sees(word) && isSpace(text[at + word.size()]); }
    bool atTopLevel() const { return braceDepth <= namespaceDepth; }
    size_t findAny(const char* chars) const { return std::min(text.find_first_of(chars, at), text.size()); }

    void blank(size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            if (!isSpace(text[i])) text[i] = ' ';
    }

    void endLine() {
        ++line;
        literalPrefix = none;
        if (comment == Comment::Line) comment = Comment::None;
    }

    void scanComment() {
        if (comment == Comment::Block && sees("*/")) {
            comment = Comment::None;
            ++at;
        }
    }

    // Single quotes mean nothing to the scanner, so `'"'` comes here as well.
    void scanQuote() {
        if (inString && (at - 1 - text.find_last_not_of('\\', at - 1)) % 2 == 1) return;
        inString = !inString;
        if (inString || literalPrefix == none) return;

        const std::string contents = text.substr(literalPrefix + 2, at - literalPrefix - 2);
        const bool isName = text[literalPrefix] == 'n';
        literals.push_back({literalPrefix, at + 1, isName ? "FName(\"" + contents + "\")" : expandFormatString(contents)});
        literalPrefix = none;
    }

    // Directives

    void scanDirective() {
        if (sees("#if ")) openCondition(evaluate(operand()));
        else if (sees("#ifdef ")) openCondition(flags.count(operand()) != 0);
        else if (sees("#ifndef ")) openCondition(flags.count(operand()) == 0);
        else if (sees("#elif ") || sees("#else")) switchBranch();
        else if (sees("#endif")) closeCondition();
        else if (!sees("#restrict usage ")) return;

        blank(at, findAny("\n/"));
        skipping = std::any_of(conditions.begin(), conditions.end(), [](const Condition& c) { return !c.holds; });
        trackEditorCode();
    }

    std::string operand() const {
        const size_t begin = text.find(' ', at);
        return lowercase(trimmed(text.substr(begin, findAny("\n/{") - begin)));
    }

    bool evaluate(const std::string& test) const {
        const bool negated = startsWith(test, "!");
        const auto flag = flags.find(test.substr(negated ? 1 : 0));
        if (flag != flags.end()) return flag->second != negated;
        error("Unknown preprocessor flag in '" + trimmed(text.substr(at, findAny("\n/") - at)) + "'.");
        return false;
    }

    void openCondition(bool holds) { conditions.push_back({operand(), holds, holds, false}); }

    void switchBranch() {
        if (conditions.empty() || conditions.back().inElse) return error("#else or #elif without #if.");
        Condition& condition = conditions.back();
        condition.inElse = sees("#else");
        if (!condition.inElse) condition.test = operand();
        else if (startsWith(condition.test, "!")) condition.test.erase(0, 1);
        else condition.test.insert(0, "!");
        condition.holds = (condition.inElse || evaluate(condition.test)) && !condition.branchTaken;
        condition.branchTaken = condition.branchTaken || condition.holds;
    }

    void closeCondition() {
        if (conditions.empty()) return error("#endif without #if.");
        conditions.pop_back();
    }

    void trackEditorCode() {
        const bool inside =
            std::any_of(conditions.begin(), conditions.end(), [](const Condition& c) { return c.test == "editor"; });
        if (inside == inEditorCode || !flags.at("editor")) return;
        inEditorCode = inside;
        text[at] = inside ? editorCodeBegins : editorCodeEnds;
        if (inside) result.editorLines.push_back({line, line});
        else result.editorLines.back().last = line;
    }

    // Code

    void scanCode() {
        if (sees("//") || sees("/*")) {
            comment = sees("//") ? Comment::Line : Comment::Block;
            ++at;
        } else if (sees("n\"") || sees("f\"")) {
            literalPrefix = at; // Even at the end of a word.
        } else if (!isWordChar(text[at])) {
            scanPunctuation();
        } else if (at == 0 || !isWordChar(text[at - 1])) {
            scanWord();
        }
    }

    void scanPunctuation() {
        const char c = text[at];
        if (c == ')') parenDepth = std::max(parenDepth - 1, 0);
        if (macro && macro->parenDepth == parenDepth) {
            if (macro->end == none && c == ')') macro->end = at + 1;
            else if (macro->end != none && (c == '(' || c == ';' || c == '=')) finishMacro();
        }
        if (c == '(') ++parenDepth;
        if (c == '{') ++braceDepth;
        if (c == '}') closeBrace();
    }

    void closeBrace() {
        if (atTopLevel()) namespaceDepth = std::max(namespaceDepth - 1, 0);
        braceDepth = std::max(braceDepth - 1, 0);
        if (atTopLevel()) {
            typeName.clear();
            conditionsAroundType = 0;
        }
    }

    void scanWord() {
        const bool amongMembers = !typeName.empty() && braceDepth == namespaceDepth + 1;
        const bool amongGlobals = typeName.empty() && atTopLevel();
        if (amongGlobals) {
            if (seesKeyword("namespace")) ++namespaceDepth;
            if (seesKeyword("class") || seesKeyword("struct") || seesKeyword("enum")) openType();
            if (sees("UCLASS(")) checkClassSpecifiers();
            if (sees("UCLASS(") || sees("USTRUCT(") || sees("UENUM(")) dropMacro();
        }
        if (macro) return;
        if (amongMembers && sees("UMETA(")) dropMacro();
        if (amongMembers && sees("UPROPERTY(")) openMacro(false);
        if ((amongMembers || amongGlobals) && sees("UFUNCTION(")) openMacro(true);
    }

    void openType() {
        size_t i = findAny(" \t\r\n");
        while (isSpace(text[i])) ++i;
        while (isWordChar(text[i])) typeName += text[i++];
        if (typeName.empty()) error("A type's name must follow its keyword, with only whitespace between.");
        conditionsAroundType = conditions.size();
    }

    // Macros

    // These are the specifiers that both ports know. `Meta` may hold any keys.
    void checkClassSpecifiers() const {
        static const std::set<std::string> known = {
            "abstract",       "blueprintable", "classgroup",         "componentwrapperclass", "config",
            "defaultconfig",  "deprecated",    "defaulttoinstanced", "editinlinenew",         "hidecategories",
            "hidedropdown",   "meta",          "notblueprintable",   "notplaceable",          "transient"};
        for (const std::string& name : specifierNames(std::string_view(text).substr(findAny("(") + 1)))
            if (known.count(lowercase(name)) == 0) error("Unknown class specifier " + name + ".");
    }

    void dropMacro() {
        int depth = 0;
        for (size_t i = findAny("("); i < text.size(); ++i) {
            if (text[i] == '(') ++depth;
            if (text[i] == ')' && --depth == 0) return blank(at, i + 1);
        }
    }

    void openMacro(bool marksFunction) {
        macro = OpenMacro{marksFunction, parenDepth, at, none};
        for (size_t i = conditionsAroundType; i < conditions.size(); ++i) {
            if (!allowsMacros(conditions[i].test))
                error("A UFUNCTION or UPROPERTY may stand inside #if only for EDITOR, EDITORONLY_DATA or a project's own flag.");
        }
    }

    // The ports take any flag that is on. Inside a class, Hazelight's engine does not take the engine's own flags.
    bool allowsMacros(const std::string& test) const {
        if (test == "editor" || test == "editoronly_data") return true;
        if (!typeName.empty() && engineFlags().count(test) != 0) return false;
        return flags.count(test) != 0 && flags.at(test);
    }

    // The name is whatever lies between here and the previous space or tab, line breaks and comments included.
    void finishMacro() {
        const size_t nameEnd = text.find_last_not_of(" \t", at - 1) + 1;
        const size_t nameBegin = text.find_last_of(" \t", nameEnd - 1) + 1;
        const size_t arguments = text.find('(', macro->begin) + 1;
        result.macros.push_back({macro->marksFunction, typeName, text.substr(nameBegin, nameEnd - nameBegin),
                                 text.substr(arguments, macro->end - 1 - arguments), line});
        blank(macro->begin, macro->end);
        while (!literals.empty() && literals.back().begin > macro->begin) literals.pop_back();
        macro.reset();
    }
};

} // namespace

const Flags& engineFlags() {
    static const Flags flags{{"editor", true},   {"editoronly_data", true},  {"test", true},
                             {"release", false}, {"with_server_code", true}, {"cook_commandlet", false}};
    return flags;
}

Preprocessed preprocess(const std::string& path, const std::string& text, const Flags& flags) {
    return Scanner(path, text, flags).run();
}
