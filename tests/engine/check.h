// Assertions for the test programs. Each program prints how many held, so that its caller can tell that it ran.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#define CHECK(condition) check(static_cast<bool>(condition), #condition, __FILE__, __LINE__)

inline std::atomic<int> checksPassed{0};

inline void check(bool holds, const char* condition, const char* file, int line) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
        std::_Exit(1);
    }
    ++checksPassed;
}

inline int reportChecks() {
    std::printf("%d checks passed\n", checksPassed.load());
    return 0;
}

inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

inline void save(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
}
