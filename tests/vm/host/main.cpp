// Runs UE-Angelscript unit tests on upstream's compiler and VM, standing in for Unreal.
//
// The files go through a model of the engine's preprocessor (preprocess.h), are checked against the fork's rules
// and respelled for upstream (program.h), and are built into one module with the prelude (compile.h). Each
// `void Test_*(FUnitTest& T)` then runs in a fresh world (world.h). With `--reload`, another script then takes the
// place of them all in the last test's world, and its `AfterReload(FUnitTest& T)` runs there.
#include "../locals.h"
#include "compile.h"
#include "setup.h"
#include "text.h"
#include "world.h"

#include <cstdio>
#include <optional>

namespace {

enum ExitStatus { Passed = 0, Failed = 1, WrongCall = 2 };

struct Options {
    std::string prelude;
    std::string reloaded;
    bool listsLocals = false;
    std::vector<std::string> scripts;
    Flags flags = engineFlags();
};

std::optional<Options> parseOptions(const std::vector<std::string>& arguments) {
    Options options;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const bool hasValue = i + 1 < arguments.size();
        if (arguments[i] == "--prelude" && hasValue) {
            options.prelude = arguments[++i];
        } else if (arguments[i] == "--flag" && hasValue) {
            const std::string& setting = arguments[++i];
            const size_t equals = setting.find('=');
            const std::string value = equals == std::string::npos ? "" : setting.substr(equals + 1);
            if (equals == 0 || (value != "0" && value != "1")) return std::nullopt;
            options.flags[lowercase(setting.substr(0, equals))] = value == "1";
        } else if (arguments[i] == "--reload" && hasValue) {
            options.reloaded = arguments[++i];
        } else if (arguments[i] == "--locals") {
            options.listsLocals = true;
        } else if (startsWith(arguments[i], "--")) {
            return std::nullopt;
        } else {
            options.scripts.push_back(arguments[i]);
        }
    }
    if (options.prelude.empty() || options.scripts.empty()) return std::nullopt;
    return options;
}

bool addScript(Program& program, const std::string& path, const Options& options) {
    const std::optional<std::string> text = readScript(path);
    if (text) program.add(path, preprocess(path, *text, options.flags), path == options.prelude);
    else std::perror(path.c_str());
    return text.has_value();
}

bool isTest(const asIScriptFunction& function, const asITypeInfo& unitTest) {
    int parameterType = 0;
    return startsWith(function.GetName(), "Test_") && function.GetReturnTypeId() == asTYPEID_VOID &&
           function.GetParamCount() == 1 && function.GetParam(0, &parameterType) >= 0 && parameterType == unitTest.GetTypeId();
}

bool runTest(asIScriptFunction& test, const asITypeInfo& unitTest) {
    void* argument = vm::engine().CreateScriptObject(&unitTest);
    vm::call(&test, nullptr, argument);
    vm::engine().ReleaseScriptObject(argument, &unitTest);

    const std::string space = test.GetNamespace();
    const std::string name = (space.empty() ? "" : space + "::") + test.GetName();
    const std::string failure = vm::takeFailure();
    if (failure.empty()) std::printf("ok %s\n", name.c_str());
    else std::printf("FAILED %s: %s\n", name.c_str(), failure.c_str());
    std::fflush(stdout);
    return failure.empty();
}

ExitStatus runTests(const asIScriptModule& module) {
    const asITypeInfo* unitTest = module.GetTypeInfoByName("FUnitTest");
    int ran = 0;
    bool allPassed = true;
    for (asUINT i = 0; unitTest && i < module.GetFunctionCount(); ++i) {
        asIScriptFunction& function = *module.GetFunctionByIndex(i);
        if (!isTest(function, *unitTest)) continue;
        ++ran;
        world::reset();
        allPassed = runTest(function, *unitTest) && allPassed;
    }
    if (ran == 0) std::printf("No tests were found.\n");
    return ran > 0 && allPassed ? Passed : Failed;
}

asIScriptModule* build(Program& program, const Options& options, const char* name) {
    if (anyProblemLogged()) return nullptr;
    generateEngineCode(program, options.flags);
    checkEngineRules(program);
    translateDialect(program);
    return compile(program, name);
}

ExitStatus reload(const Options& options) {
    Program program;
    if (!addScript(program, options.prelude, options) || !addScript(program, options.reloaded, options)) return WrongCall;
    asIScriptModule* module = build(program, options, "reloaded");
    if (!module) return Failed;
    if (!world::canReload(program)) {
        std::printf("The reload is refused, as a class or a UFUNCTION is gone.\n");
        return Failed;
    }
    world::reload(program, *module);
    return runTest(*module->GetFunctionByName("AfterReload"), *module->GetTypeInfoByName("FUnitTest")) ? Passed : Failed;
}

std::string inDialect(std::string type) {
    for (const char* upstreamOnly : {"@const", "@", "WithoutGet"}) type = replaceAll(type, upstreamOnly, "");
    return replaceAll(replaceAll(type, "float", "float32"), "double", "float");
}

} // namespace

int main(int argc, char** argv) {
    const std::optional<Options> options = parseOptions({argv + 1, argv + argc});
    if (!options) {
        std::fprintf(stderr, "usage: host --prelude FILE [--flag NAME=0|1]... [--locals] [--reload FILE.as] FILE.as...\n");
        return WrongCall;
    }
    registerNatives();
    vm::setPreludePath(options->prelude);

    Program program;
    if (!addScript(program, options->prelude, *options)) return WrongCall;
    for (const std::string& path : options->scripts)
        if (!addScript(program, path, *options)) return WrongCall;
    asIScriptModule* module = build(program, *options, "program");
    if (!module) return Failed;
    if (options->listsLocals) {
        printLocals(*module, inDialect);
        return Passed;
    }

    world::load(program, *module);
    const ExitStatus status = runTests(*module);
    return status == Passed && !options->reloaded.empty() ? reload(*options) : status;
}
