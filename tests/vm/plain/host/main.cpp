// Runs tests on unmodified AngelScript, with default engine settings and the standard add-ons.
//
// Each file is built as a module of its own, and a warning fails the build. Each `void test_*()` must then finish,
// and leave no object behind after a full collection.
#include "../../locals.h"
#include "application.h"

#include <angelscript/scriptarray.h>
#include <angelscript/scriptbuilder.h>
#include <angelscript/scriptdictionary.h>
#include <angelscript/scriptstdstring.h>

#include <cstdio>
#include <string>
#include <vector>

using namespace AngelScript;

namespace {

enum ExitStatus { Passed = 0, Failed = 1, WrongCall = 2 };

bool compilerComplained = false;

void printMessage(const asSMessageInfo* message, void*) {
    const char* const severities[] = {"error", "warning", "note"};
    std::printf("%s:%d:%d: %s: %s\n", message->section, message->row, message->col, severities[message->type], message->message);
    compilerComplained = compilerComplained || message->type != asMSGTYPE_INFORMATION;
}

asIScriptModule* build(asIScriptEngine& engine, const std::string& path, const std::vector<std::string>& words) {
    CScriptBuilder builder;
    if (builder.StartNewModule(&engine, std::to_string(engine.GetModuleCount()).c_str()) < 0) return nullptr;
    for (const std::string& word : words) builder.DefineWord(word.c_str());
    const bool isBuilt = builder.AddSectionFromFile(path.c_str()) >= 0 && builder.BuildModule() >= 0;
    return isBuilt && !compilerComplained ? builder.GetModule() : nullptr;
}

long objectsAfterCollection(asIScriptEngine& engine) {
    engine.GarbageCollect(asGC_FULL_CYCLE);
    asUINT count = 0;
    engine.GetGCStatistics(&count);
    return count;
}

// Returns what went wrong, or nothing.
std::string execute(asIScriptFunction& test) {
    asIScriptContext* context = test.GetEngine()->CreateContext();
    context->Prepare(&test);
    std::string failure;
    if (const int state = context->Execute(); state == asEXECUTION_EXCEPTION)
        failure = "line " + std::to_string(context->GetExceptionLineNumber()) + ": " + context->GetExceptionString();
    else if (state != asEXECUTION_FINISHED)
        failure = "it did not finish";
    context->Release();
    return failure;
}

bool runTest(asIScriptFunction& test) {
    const long objectsBefore = objectsAfterCollection(*test.GetEngine());
    const int countedBefore = countedObjects();
    std::string failure = execute(test);
    const long objectsLeft = objectsAfterCollection(*test.GetEngine()) - objectsBefore;
    const int countedLeft = countedObjects() - countedBefore;
    if (failure.empty() && (objectsLeft != 0 || countedLeft != 0))
        failure = "left " + std::to_string(objectsLeft) + " collectable and " + std::to_string(countedLeft) + " counted objects";

    if (failure.empty()) std::printf("ok %s\n", test.GetName());
    else std::printf("FAILED %s: %s\n", test.GetName(), failure.c_str());
    std::fflush(stdout);
    return failure.empty();
}

bool runTests(const asIScriptModule& module) {
    int ran = 0;
    bool allPassed = true;
    for (asUINT i = 0; i < module.GetFunctionCount(); ++i) {
        asIScriptFunction& function = *module.GetFunctionByIndex(i);
        if (std::string(function.GetName()).rfind("test_", 0) != 0) continue;
        ++ran;
        allPassed = runTest(function) && allPassed;
    }
    if (ran == 0) std::printf("No tests were found.\n");
    return ran > 0 && allPassed;
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::string> words;
    std::vector<std::string> scripts;
    bool listsLocals = false;
    for (int i = 1; i < argc; ++i) {
        if (std::string(argv[i]) == "--define" && i + 1 < argc) words.emplace_back(argv[++i]);
        else if (std::string(argv[i]) == "--locals") listsLocals = true;
        else scripts.emplace_back(argv[i]);
    }
    if (scripts.empty()) {
        std::fprintf(stderr, "usage: host [--define WORD]... [--locals] FILE.as...\n");
        return WrongCall;
    }

    asIScriptEngine& engine = *asCreateScriptEngine();
    engine.SetMessageCallback(asFUNCTION(printMessage), nullptr, asCALL_CDECL);
    RegisterStdString(&engine);
    RegisterScriptArray(&engine, true);
    RegisterStdStringUtils(&engine);
    RegisterScriptDictionary(&engine);
    bool passed = registerApplication(engine);
    for (const std::string& script : scripts) {
        const asIScriptModule* module = passed ? build(engine, script, words) : nullptr;
        if (module && listsLocals) printLocals(*module, [](const std::string& type) { return type; });
        passed = module && (listsLocals || runTests(*module));
    }
    // The engine reports here the objects that it cannot free.
    engine.ShutDownAndRelease();
    return passed && !compilerComplained ? Passed : Failed;
}
