#include "setup.h"

#include "text.h"
#include "world.h"

#include <cstdio>
#include <ctime>

void registerNatives() {
    vm::require(vm::engine().RegisterInterface("__Object"), "__Object"); // How native code names a UObject.
    registerStrings();
    registerContainers();
    registerRandomStream();
    registerObjects();
    registerDelegates();
    registerTimers();
    vm::bindFunction("void Log(const FString&in Text)", [](const std::string& text) { std::printf("log: %s\n", text.c_str()); });
    vm::bindFunction("double __Seconds()", [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; });
    vm::bindFunction("void Throw(const FString&in Message)", vm::raise);
    vm::bindFunction("void __Fail(const FString&in)", vm::fail);
}

std::optional<std::string> readScript(const std::string& path) {
    std::FILE* stream = std::fopen(path.c_str(), "rb");
    if (!stream) return std::nullopt;
    std::string text;
    for (int c = std::fgetc(stream); c != EOF; c = std::fgetc(stream)) text += static_cast<char>(c);
    const bool failed = std::ferror(stream) != 0;
    std::fclose(stream);
    if (failed) return std::nullopt;

    const std::string_view byteOrderMark = "\xEF\xBB\xBF";
    return text.substr(startsWith(text, byteOrderMark) ? byteOrderMark.size() : 0);
}
