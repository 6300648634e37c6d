// A model of the engine's preprocessor, quirks included: text that would break there must break here.
#pragma once

#include <map>
#include <string>
#include <vector>

// The flags that `#if` may test, by lowercase name.
using Flags = std::map<std::string, bool>;

// The flags that the engine defines itself, as they are in the editor. Any other flag is a project's own.
const Flags& engineFlags();

// A `UFUNCTION` or `UPROPERTY`, with the name that the scanner believes it marks.
struct Macro {
    bool marksFunction = false;
    std::string owner; // Empty at top level.
    std::string name;
    std::string arguments;
    int line = 0;
};

struct LineRange {
    int first = 0;
    int last = 0;
};

struct Preprocessed {
    std::string text;
    std::vector<Macro> macros;
    std::vector<LineRange> editorLines;
};

// Two kinds of whitespace that scripts never use are left where editor-only code really begins and ends, so that
// later steps can compare that with the whole lines that the engine records.
constexpr char editorCodeBegins = '\v';
constexpr char editorCodeEnds = '\f';

// Stands before the variable of an expanded range-for, which the fork makes read-only.
constexpr const char* loopVariableMark = "__loop_variable";

Preprocessed preprocess(const std::string& path, const std::string& text, const Flags& flags);

// Turns what stands between the quotes of `f"..."` into an expression.
std::string expandFormatString(const std::string& contents);

std::string expandRangeFors(const std::string& text);
