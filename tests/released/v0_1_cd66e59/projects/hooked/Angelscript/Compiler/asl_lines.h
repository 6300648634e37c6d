// Written by `asl hook`. It will not replace or remove this file once it is edited. 82c486139aea8c83
// The line hook: makes the AngelScript compiler report source lines for code that asl has joined onto one line.
//
// Include this in as_scriptcode.cpp, and end asCScriptCode::ConvertPosToRowCol with:
//
//     asl_lines::Apply(code, codeLength, linePositions[i], pos, lineOffset, row, col);
//
// It needs C++11 and its standard library, and nothing else of asl.
#ifndef ASL_LINES_H
#define ASL_LINES_H

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

namespace asl_lines {
namespace detail {

struct Marker {
    std::size_t end;
    int line;
};

// The line that the comment at `at` names, or 0 unless it is spelled exactly as a marker.
inline int MarkedLine(const char* at, const char* end) {
    const char opening[] = "/*@asl ";
    const std::ptrdiff_t openingLength = sizeof opening - 1;
    if (end - at <= openingLength || std::memcmp(at, opening, openingLength) != 0) return 0;
    at += openingLength;
    if (*at == '0') return 0;

    int line = 0;
    for (; at < end && *at >= '0' && *at <= '9'; ++at) {
        if (line > (INT_MAX - (*at - '0')) / 10) return 0;
        line = line * 10 + (*at - '0');
    }
    return end - at >= 2 && at[0] == '*' && at[1] == '/' ? line : 0;
}

// Whether anything in the range is spelled as a marker, be it one or not.
inline bool MayHoldMarker(const char* at, const char* end) {
    for (; at < end; ++at) {
        at = static_cast<const char*>(std::memchr(at, '/', static_cast<std::size_t>(end - at)));
        if (at == nullptr) return false;
        if (MarkedLine(at, end) != 0) return true;
    }
    return false;
}

inline std::size_t After(const std::string& text, std::size_t from, const char* closing) {
    const std::size_t found = text.find(closing, from);
    return found == std::string::npos ? text.size() : found + std::strlen(closing);
}

// Steps over the comment or literal at `at` as the compiler's tokenizer would, or else over one character.
inline std::size_t Skip(const std::string& text, std::size_t at) {
    const char first = text[at];
    if (first == '/' && text[at + 1] == '/') return After(text, at + 2, "\n");
    if (first == '/' && text[at + 1] == '*') return After(text, at + 2, "*/");
    if (first != '"' && first != '\'') return at + 1;
    if (text.compare(at, 3, "\"\"\"") == 0) return After(text, at + 3, "\"\"\"");

    ++at;
    while (at < text.size() && text[at] != first) at += text[at] == '\\' ? 2U : 1U;
    return at + 1;
}

// The markers of the last script that had any.
//
// Only a scan from the top can tell a marker from the inside of a string, and a scan for each position would be
// quadratic. But nothing tells the hook when a script is freed, and its next version may get the same address. So the
// index keeps a copy. It compares all of it whenever the compiler goes back to an earlier line, as it does to start on
// a new script, and otherwise only the text near the position.
class Index {
public:
    void Visit(const char* code, std::size_t lineStart) {
        if (code != address) return;
        isSuspect = isSuspect || lineStart < lastLineStart;
        lastLineStart = lineStart;
    }

    // The last marker that ends after `lineStart` and no later than `position`, or null.
    const Marker* Find(const char* code, std::size_t length, std::size_t lineStart, std::size_t position) {
        if (!Describes(code, length, position)) Scan(code, length);
        address = code;
        lastLineStart = lineStart;
        isSuspect = false;

        const auto next = std::upper_bound(markers.begin(), markers.end(), position,
                                           [](std::size_t at, const Marker& marker) { return at < marker.end; });
        return next != markers.begin() && (next - 1)->end > lineStart ? &*(next - 1) : nullptr;
    }

private:
    const char* address = nullptr;
    std::size_t lastLineStart = 0;
    bool isSuspect = false;
    std::string text;
    std::vector<Marker> markers;

    bool Describes(const char* code, std::size_t length, std::size_t position) const {
        if (length != text.size()) return false;
        if (isSuspect || code != address) return std::memcmp(code, text.data(), length) == 0;
        const std::size_t nearby = 16384;
        const std::size_t from = position > nearby ? position - nearby : 0;
        return std::memcmp(code + from, text.data() + from, position - from) == 0;
    }

    void Scan(const char* code, std::size_t length) {
        text.assign(code, length);
        markers.clear();
        for (std::size_t at = 0; at < length;) {
            const int line = code[at] == '/' ? MarkedLine(code + at, code + length) : 0;
            at = Skip(text, at);
            if (line != 0) markers.push_back(Marker{at, line});
        }
    }
};

} // namespace detail

// If a marker stands between `lineStart` and `position`, replaces `row` with the line that it names and `column` with
// the distance from its end. Otherwise leaves both alone. Either may be null.
inline void Apply(const char* code, std::size_t length, std::size_t lineStart, std::size_t position, int lineOffset,
                  int* row, int* column) {
    if (code == nullptr || lineStart > position || position > length) return;
    static thread_local detail::Index index;
    index.Visit(code, lineStart);
    if (!detail::MayHoldMarker(code + lineStart, code + position)) return;

    const detail::Marker* marker = index.Find(code, length, lineStart, position);
    if (marker == nullptr || lineOffset > INT_MAX - marker->line) return;
    if (row != nullptr) *row = marker->line + lineOffset;
    if (column != nullptr) *column = static_cast<int>(position - marker->end) + 1;
}

} // namespace asl_lines

#endif
