// Compiles the script on standard input a few times, and prints the least processor time in milliseconds.
#include <angelscript.h>

#include <algorithm>
#include <ctime>
#include <iostream>
#include <iterator>
#include <limits>
#include <string>

int main() {
    const std::string script(std::istreambuf_iterator<char>(std::cin), {});
    std::clock_t least = std::numeric_limits<std::clock_t>::max();
    for (int round = 0; round < 3; ++round) {
        AngelScript::asIScriptEngine* engine = AngelScript::asCreateScriptEngine();
        AngelScript::asIScriptModule* module = engine->GetModule("big", AngelScript::asGM_ALWAYS_CREATE);
        module->AddScriptSection("big", script.data(), script.size());
        const std::clock_t start = std::clock();
        if (module->Build() < 0) return 1;
        least = std::min(least, std::clock() - start);
        engine->ShutDownAndRelease();
    }
    std::cout << least * 1000 / CLOCKS_PER_SEC << '\n';
}
