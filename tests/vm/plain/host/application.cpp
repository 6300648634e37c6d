#include "application.h"

#include <cstdio>
#include <string>

using namespace AngelScript;

namespace {

int alive = 0;

void raise(const char* message) { asGetActiveContext()->SetException(message); }

void assertTrue(bool condition) {
    if (!condition) raise("assertion failed");
}

void assertSame(const std::string& actual, const std::string& expected) {
    if (actual != expected) raise(("expected \"" + expected + "\" but got \"" + actual + "\"").c_str());
}

void print(const std::string& text) { std::printf("log: %s\n", text.c_str()); }

void collect() { asGetActiveContext()->GetEngine()->GarbageCollect(asGC_FULL_CYCLE); }

void countAlive(int change) { alive += change; }

// Calls an `int(int)`.
int call(asIScriptFunction& function, int argument) {
    asIScriptEngine& engine = *function.GetEngine();
    asIScriptContext* context = engine.RequestContext();
    const bool finished = context->Prepare(&function) >= 0 && context->SetArgDWord(0, argument) >= 0 &&
                          context->Execute() == asEXECUTION_FINISHED;
    const int result = finished ? static_cast<int>(context->GetReturnDWord()) : 0;
    engine.ReturnContext(context);
    if (!finished) raise("the callback did not finish");
    return result;
}

int transform(asIScriptFunction* function, int argument) {
    const int result = call(*function, argument);
    function->Release();
    return result;
}

int transformAny(void* reference, int typeId, int argument) {
    const asITypeInfo* type = asGetActiveContext()->GetEngine()->GetTypeInfoById(typeId);
    if (!type || !type->GetFuncdefSignature()) {
        raise("expected a function");
        return 0;
    }
    void* function = typeId & asTYPEID_OBJHANDLE ? *static_cast<void**>(reference) : reference;
    return call(*static_cast<asIScriptFunction*>(function), argument);
}

} // namespace

bool registerApplication(asIScriptEngine& engine) {
    const auto function = [&](const char* declaration, const asSFuncPtr& pointer) {
        return engine.RegisterGlobalFunction(declaration, pointer, asCALL_CDECL) >= 0;
    };
    return engine.RegisterFuncdef("int AppTransform(int)") >= 0 &&
           engine.RegisterFuncdef("void AppListener(const string&in)") >= 0 &&
           function("void assert(bool)", asFUNCTION(assertTrue)) &&
           function("void assert(const string&in actual, const string&in expected)", asFUNCTION(assertSame)) &&
           function("void print(const string&in)", asFUNCTION(print)) &&
           function("void collect()", asFUNCTION(collect)) &&
           function("void count_alive(int)", asFUNCTION(countAlive)) &&
           function("int app_transform(AppTransform@, int)", asFUNCTION(transform)) &&
           function("int app_transform_any(?&in, int)", asFUNCTION(transformAny));
}

int countedObjects() { return alive; }
