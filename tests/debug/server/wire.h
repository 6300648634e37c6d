// The messages of the engine's debug socket. Numbers are little-endian, as this machine's are.
#pragma once

#include <cstdint>
#include <string>

enum class Kind : uint8_t {
    Diagnostics = 0,
    RequestDatabase = 1,
    Database = 2,
    StartDebugging = 3,
    StopDebugging = 4,
    Pause = 5,
    Continue = 6,
    RequestCallStack = 7,
    CallStack = 8,
    ClearBreakpoints = 9,
    SetBreakpoint = 10,
    HasStopped = 11,
    HasContinued = 12,
    StepOver = 13,
    StepIn = 14,
    StepOut = 15,
    RequestVariables = 17,
    Variables = 18,
    RequestEvaluate = 19,
    Evaluate = 20,
    RequestBreakFilters = 23,
    BreakFilters = 24,
    Disconnect = 25,
    DatabaseFinished = 26,
    AssetsBegin = 27,
    AssetsFinished = 29,
    DatabaseSettings = 31,
    Ping = 32,
    ServerVersion = 33,
};

// A message that is being written. Text is given as UTF-8.
struct Message {
    Kind kind;
    std::string body;

    explicit Message(Kind kind) : kind(kind) {}

    template <class Number> Message& raw(Number number) {
        body.append(reinterpret_cast<const char*>(&number), sizeof number);
        return *this;
    }
    Message& number(int32_t value) { return raw(value); }
    Message& count(size_t value) { return number(static_cast<int32_t>(value)); }
    Message& flag(bool value) { return number(value ? 1 : 0); }
    Message& text(const std::string& value);
};

// Reads the body of a message. Older clients leave out the last fields, which then have their defaults.
class Reader {
public:
    explicit Reader(std::string body) : body(std::move(body)) {}

    int32_t number(int32_t otherwise = 0);
    std::string text();

private:
    std::string body;
    size_t at = 0;
};
