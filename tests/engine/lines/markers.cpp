// Unit tests of the line hook. In each text, `$` stands at the position that is asked about.
#include "../check.h"

#include "asl_lines.h"

#include <thread>
#include <utility>

namespace {

using Position = std::pair<int, int>;
constexpr Position untouched{-1, -1};

Position at(const char* code, size_t length, size_t position, int lineOffset = 0) {
    size_t lineStart = position;
    while (lineStart > 0 && code[lineStart - 1] != '\n') --lineStart;
    Position found = untouched;
    asl_lines::Apply(code, length, lineStart, position, lineOffset, &found.first, &found.second);
    return found;
}

// The compiler's buffer has no final NUL, so this has none, and valgrind sees a read past its end.
Position at(const std::string& text, int lineOffset = 0) {
    const std::vector<char> code(text.begin(), text.end());
    return at(code.data(), code.size(), std::min(text.find('$'), text.size()), lineOffset);
}

void theLastMarkerOnTheLineCounts() {
    CHECK(at("a; /*@asl 7*/$") == Position(7, 1));
    CHECK(at("/*@asl 7*/a;/*@asl 120*/\t  $ /*@asl 9*/") == Position(120, 4));
    CHECK(at("/*@asl 7*/") == Position(7, 1));
    CHECK(at("/*@asl 7*/ /* other */$") == Position(7, 13));
    CHECK(at("/**//*@asl 7*/$") == Position(7, 1));
    CHECK(at("a / /*@asl 7*/$") == Position(7, 1));
    CHECK(at("$/*@asl 7*/") == untouched);
    CHECK(at("/*@asl 7*/\n$") == untouched);
    CHECK(at("/*@asl 7*/\r\n\"/*@asl 8*/\"$") == untouched);
    CHECK(at("/*@asl 7*/", 10, 9) == untouched);
}

void onlyTheExactSpellingCounts() {
    for (const char* text : {"/*@asl 0*/", "/*@asl 07*/", "/*@asl -7*/", "/*@asl +7*/", "/*@asl */", "/*@asl7*/",
                             "/*@asl  7*/", "/*@asl\t7*/", "/*@asl 7 */", "/* @asl 7*/", "/*@ASL 7*/", "/*@asl 7x*/",
                             "/**@asl 7*/", "/*@asl 7**/", "/*@asl 2147483648*/", "/*@asl 99999999999999999999*/",
                             "/*@asl 7*", "/*@asl 7", "/*@asl ", "/", ""}) {
        CHECK(at(text) == untouched);
        CHECK(at(std::string("/*@asl 3*/") + text).first == 3);
    }
    CHECK(at("/*@asl 2147483647*/$").first == INT_MAX);
}

void literalsAndCommentsHideMarkers() {
    const std::pair<std::string, std::string> wrappers[] = {
        {"\"", "\""},     {"'", "'"},           {"\"\\\"", "\""},        {"'\\'", "'"},
        {"\"'", "\""},    {"\"a\n", "\""},      {"\"\"\"", "\"\"\""},    {"\"\"\"\n\" \"\" \n", "\\\"\"\""},
        {"/* ", ""},      {"/*\n\"\n", ""},     {"/*/", ""},             {"f\"{a} ", "\""},
    };
    for (const auto& [opening, closing] : wrappers) {
        std::string hidden = opening;
        hidden.append("/*@asl 7*/").append(closing);
        CHECK(at(hidden + " $") == untouched);
        CHECK(at(hidden + " /*@asl 8*/$") == Position(8, 1));
    }
    CHECK(at("// /*@asl 7*/$") == untouched);
    CHECK(at("//*@asl 7*/$") == untouched);
    CHECK(at("\"never closed /*@asl 7*/\\") == untouched);
    for (const char* before : {"// it's \"\n", "// /*\n", "/* \" */", "'\"'", "\"\\\\\"", "\"\"", "\"//\"", "\"/*\""})
        CHECK(at(before + std::string("/*@asl 7*/$")) == Position(7, 1));
}

void argumentsAreRespected() {
    CHECK(at("/*@asl 7*/$", 100).first == 107 && at("/*@asl 7*/$", -3).first == 4);
    CHECK(at("/*@asl 2147483647*/$", 1) == untouched);

    Position found = untouched;
    asl_lines::Apply(nullptr, 0, 0, 0, 0, &found.first, &found.second);
    asl_lines::Apply("/*@asl 7*/ a", 12, 0, 13, 0, &found.first, &found.second);
    asl_lines::Apply("/*@asl 7*/ a", 12, 0, 11, 0, nullptr, nullptr);
    CHECK(found == untouched);
    asl_lines::Apply("/*@asl 7*/ a", 12, 0, 11, 0, &found.first, nullptr);
    asl_lines::Apply("/*@asl 7*/ a", 12, 0, 11, 0, nullptr, &found.second);
    CHECK(found == Position(7, 2));
}

void aReusedAddressIsNoticed() {
    std::string small = " /*@asl 7*/a";
    CHECK(at(small.data(), small.size(), 11).first == 7);
    small[8] = '8';
    CHECK(at(small.data(), small.size(), 11).first == 8);
    small[0] = '"';
    CHECK(at(small.data(), small.size(), 11) == untouched);

    std::string big = std::string(100'000, '\n') + "/*@asl 7*/a";
    CHECK(at(big.data(), big.size(), big.size()).first == 7);
    big.replace(0, 2, "/*");
    CHECK(at(big.data(), big.size(), 0) == untouched);
    CHECK(at(big.data(), big.size(), big.size()) == untouched);
}

void threadsDoNotMix() {
    const auto work = [](int line) {
        const std::string text = "/*@asl " + std::to_string(line) + "*/$";
        for (int round = 0; round < 2000; ++round) CHECK(at(text).first == line);
    };
    std::thread other(work, 1);
    work(22);
    other.join();
}

} // namespace

int main() {
    theLastMarkerOnTheLineCounts();
    onlyTheExactSpellingCounts();
    literalsAndCommentsHideMarkers();
    argumentsAreRespected();
    aReusedAddressIsNoticed();
    threadsDoNotMix();
    return reportChecks();
}
