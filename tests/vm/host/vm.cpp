#include "vm.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace vm {
namespace {

// A call from native code back into script gets the next context, so the first `depth` of these are running.
std::vector<asIScriptContext*> contexts;
size_t depth = 0;
constexpr size_t maxDepth = 200;

std::string failure;
int expectedExceptions = 0;
std::string preludePath;
Debugger attached;

struct Frame {
    asIScriptFunction* function = nullptr;
    const char* section = nullptr;
    int line = 0;
    int column = 0;
};

// Innermost first.
std::vector<Frame> callStack() {
    std::vector<Frame> frames;
    for (size_t index = depth; index-- > 0;) {
        asIScriptContext& context = *contexts[index];
        for (asUINT level = 0; level < context.GetCallstackSize(); ++level) {
            Frame frame;
            frame.function = context.GetFunction(level);
            if (!frame.function || frame.function->GetFuncType() != asFUNC_SCRIPT) continue;
            frame.line = context.GetLineNumber(level, &frame.column, &frame.section);
            if (frame.section) frames.push_back(frame);
        }
    }
    return frames;
}

void reportException(asIScriptContext* context, void* /*unused*/) {
    constexpr size_t maxFramesShown = 64;
    const std::vector<Frame> frames = callStack();
    std::printf("%s\n", context->GetExceptionString());
    std::string module;
    for (size_t i = 0; i < frames.size() && i < maxFramesShown; ++i) {
        const Frame& frame = frames[i];
        if (frame.section == preludePath) continue; // It stands for C++, which has no frames.
        if (frame.section != std::exchange(module, frame.section)) std::printf("%s\n", frame.section);
        std::printf("  %s | Line %d | Col %d\n", frame.function->GetDeclaration(true, true), frame.line, frame.column);
    }
    if (expectedExceptions > 0) --expectedExceptions;
    else fail(context->GetExceptionString());
    if (attached.onException) attached.onException(context->GetExceptionString());
}

asIScriptEngine* createEngine() {
    constexpr asPWORD maxStackBytes = 4'000'000;
    constexpr asPWORD equalsSignWithoutWarning = 2;
    asIScriptEngine* created = asCreateScriptEngine();
    for (const asEEngineProp property :
         {asEP_ALLOW_UNSAFE_REFERENCES, asEP_ALLOW_IMPLICIT_HANDLE_TYPES, asEP_USE_CHARACTER_LITERALS,
          asEP_ALLOW_MULTILINE_STRINGS, asEP_REQUIRE_ENUM_SCOPE, asEP_ALWAYS_IMPL_DEFAULT_CONSTRUCT})
        created->SetEngineProperty(property, 1);
    created->SetEngineProperty(asEP_ALTER_SYNTAX_NAMED_ARGS, equalsSignWithoutWarning);
    created->SetEngineProperty(asEP_MAX_STACK_SIZE, maxStackBytes);
    created->SetEngineProperty(asEP_INIT_GLOBAL_VARS_AFTER_BUILD, 0);
    created->SetEngineProperty(asEP_AUTO_GARBAGE_COLLECT, 0);
    return created;
}

} // namespace

asIScriptEngine& engine() {
    static asIScriptEngine* const instance = createEngine();
    return *instance;
}

asIScriptObject* call(asIScriptFunction* function, void* self, void* argument) {
    if (depth == maxDepth) {
        raise("Stack overflow");
        return nullptr;
    }
    if (depth == contexts.size()) {
        contexts.push_back(engine().CreateContext());
        contexts.back()->SetExceptionCallback(asFUNCTION(reportException), nullptr, asCALL_CDECL);
        if (attached.onLine) contexts.back()->SetLineCallback(asFunctionPtr(attached.onLine), nullptr, asCALL_CDECL);
    }
    asIScriptContext& context = *contexts[depth++];
    context.Prepare(function);
    if (self) context.SetObject(self);
    if (argument) context.SetArgAddress(0, argument);

    asIScriptObject* result = nullptr;
    const int status = context.Execute();
    if (status == asEXECUTION_FINISHED) result = static_cast<asIScriptObject*>(context.GetReturnObject());
    else if (status != asEXECUTION_EXCEPTION) fail("The call could not be made.");
    if (result) result->AddRef();
    context.Unprepare();
    --depth;
    return result;
}

void raise(const std::string& message) {
    if (asIScriptContext* context = asGetActiveContext()) context->SetException(message.c_str());
    else fail(message);
}

void expectExceptions(int count) { expectedExceptions += count; }

void fail(const std::string& why) {
    if (!failure.empty()) return;
    failure = why;
    for (const Frame& frame : callStack()) {
        if (frame.section == preludePath) continue;
        failure = frame.section + (":" + std::to_string(frame.line)) + ": " + why;
        return;
    }
}

std::string takeFailure() {
    if (std::exchange(expectedExceptions, 0) > 0) fail("An expected exception was not thrown.");
    return std::exchange(failure, "");
}

void setPreludePath(const std::string& path) { preludePath = path; }

void attach(Debugger debugger) { attached = debugger; }

std::vector<asIScriptContext*> runningContexts() { return {contexts.data(), contexts.data() + depth}; }

void require(int status, const char* declaration) {
    if (status >= 0) return;
    std::fprintf(stderr, "host: cannot register '%s' (error %d)\n", declaration, status);
    std::abort();
}

} // namespace vm
