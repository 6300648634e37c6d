// Linked into the test host with --wrap, this adds what a debugger would: a line callback on every context.
//
// It also gives script `int Step(int Id)`, which prints where the callback last was. With THROW_AT_STEPS set, the first
// call for each id throws instead.
#include <angelscript.h>

#include <cstdio>
#include <cstdlib>
#include <set>

using namespace AngelScript;

namespace {

int lastLine = 0;
int lastColumn = 0;
int lastBreakpoint = 0;

void onLine(asIScriptContext* context, void* /*unused*/) {
    lastLine = context->GetLineNumber(0, &lastColumn);
    // The line on which a breakpoint that is asked for here would be set.
    lastBreakpoint = context->GetFunction()->FindNextLineWithCode(lastLine);
}

int step(int id) {
    static std::set<int> thrown;
    if (!std::getenv("THROW_AT_STEPS")) {
        std::printf("step %d %d %d %d\n", id, lastLine, lastColumn, lastBreakpoint);
    } else if (thrown.insert(id).second) {
        std::printf("throw %d\n", id);
        asGetActiveContext()->SetException("Thrown by Step");
    }
    return 1;
}

} // namespace

// The library has no way to hear of a new context, so this wraps the constructor of asCContext.
#define CONTEXT_CONSTRUCTOR "_ZN11AngelScript10asCContextC1EPNS_15asCScriptEngineEb"
void realConstruct(asIScriptContext* context, void* engine, bool holds) asm("__real_" CONTEXT_CONSTRUCTOR);
void construct(asIScriptContext* context, void* engine, bool holds) asm("__wrap_" CONTEXT_CONSTRUCTOR);
asIScriptEngine* realCreateEngine(asDWORD version) asm("__real_asCreateScriptEngine");
asIScriptEngine* createEngine(asDWORD version) asm("__wrap_asCreateScriptEngine");

void construct(asIScriptContext* context, void* engine, bool holds) {
    realConstruct(context, engine, holds);
    context->SetLineCallback(asFUNCTION(onLine), nullptr, asCALL_CDECL);
}

asIScriptEngine* createEngine(asDWORD version) {
    asIScriptEngine* engine = realCreateEngine(version);
    engine->RegisterGlobalFunction("int Step(int Id)", asFUNCTION(step), asCALL_CDECL);
    return engine;
}
