// A string has one byte for each letter, or UTF-16 units if its length is negative. Both end with a zero.
#include "wire.h"

#include <algorithm>
#include <codecvt>
#include <cstring>
#include <locale>

namespace {

// C++17 deprecates this converter, and has no other.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
using Utf16 = std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t>;

} // namespace

Message& Message::text(const std::string& value) {
    if (value.empty()) return number(0);
    if (std::all_of(value.begin(), value.end(), [](unsigned char c) { return c < 0x80; })) {
        count(value.size() + 1);
        body.append(value).push_back('\0');
        return *this;
    }
    const std::u16string units = Utf16("?", u"?").from_bytes(value) + u'\0';
    number(-static_cast<int32_t>(units.size()));
    for (const char16_t unit : units) raw(unit);
    return *this;
}

int32_t Reader::number(int32_t otherwise) {
    int32_t value = otherwise;
    if (body.size() - at < sizeof value) return value;
    std::memcpy(&value, &body[at], sizeof value);
    at += sizeof value;
    return value;
}

std::string Reader::text() {
    const int64_t length = number();
    const size_t width = length < 0 ? 2 : 1;
    std::u16string units;
    for (int64_t left = std::abs(length); left > 0 && at + width <= body.size(); --left, at += width) {
        char16_t unit = 0;
        std::memcpy(&unit, &body[at], width);
        if (unit != 0) units += unit;
    }
    return Utf16("?").to_bytes(units);
}
