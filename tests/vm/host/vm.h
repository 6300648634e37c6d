// The AngelScript engine: registering native code with it, calling into scripts, and recording failure.
#pragma once

#include <angelscript.h>

#include <new>
#include <string>
#include <vector>

using namespace AngelScript;

namespace vm {

asIScriptEngine& engine();

// Runs a function to its end, and returns the object that it returns, if any, with a reference added.
// An exception is printed and fails the test, but the caller goes on, as it does in Unreal.
asIScriptObject* call(asIScriptFunction* function, void* self = nullptr, void* argument = nullptr);

// Throws a script exception from native code.
void raise(const std::string& message);

// The next `count` exceptions do not fail the test. It fails if fewer are thrown.
void expectExceptions(int count);

// Fails the test at the innermost line of script that is not in the prelude. The first failure is kept.
void fail(const std::string& why);
std::string takeFailure();
void setPreludePath(const std::string& path);

// What a debugger hears of. It must be attached before the first call.
struct Debugger {
    void (*onLine)(asIScriptContext* context, void* unused) = nullptr;
    void (*onException)(const char* message) = nullptr;
};
void attach(Debugger debugger);

// Outermost first. Each call from native code into script has one of its own.
std::vector<asIScriptContext*> runningContexts();

// Aborts if a registration was refused, which is a bug in the host.
void require(int status, const char* declaration);

template <class Function> void bindFunction(const char* declaration, Function function) {
    require(engine().RegisterGlobalFunction(declaration, asFunctionPtr(+function), asCALL_CDECL), declaration);
}

// Registers `T` as a value type, with its default constructor, copying and destructor. For a script template, `T`
// is constructed from the type of the instance. Native methods take the object first.
template <class T> class ValueType {
public:
    explicit ValueType(const std::string& name, const char* templateDeclaration = nullptr) : name(name) {
        const char* declaration = templateDeclaration ? templateDeclaration : name.c_str();
        asDWORD flags = asOBJ_VALUE | asGetTypeTraits<T>();
        if (templateDeclaration) flags |= asOBJ_TEMPLATE;
        require(engine().RegisterObjectType(declaration, sizeof(T), flags), declaration);

        if constexpr (std::is_constructible_v<T, asITypeInfo*>) {
            constructor("void f(int&in)", [](void* memory, asITypeInfo* type) { new (memory) T(type); });
            constructor("void f(int&in, const " + name + "&in)",
                        [](void* memory, asITypeInfo*, const T& other) { new (memory) T(other); });
        } else {
            constructor("void f()", [](void* memory) { new (memory) T(); });
            constructor("void f(const " + name + "&in)", [](void* memory, const T& other) { new (memory) T(other); });
        }
        behaviour(asBEHAVE_DESTRUCT, "void f()", [](T& self) { self.~T(); });
        method(name + "& opAssign(const " + name + "&)", [](T& self, const T& other) -> T& { return self = other; });
    }

    template <class Function> void constructor(const std::string& declaration, Function function) {
        behaviour(asBEHAVE_CONSTRUCT, declaration.c_str(), function);
    }

    template <class Function> void method(const std::string& declaration, Function function) {
        const char* text = declaration.c_str();
        require(engine().RegisterObjectMethod(name.c_str(), text, asFunctionPtr(+function), asCALL_CDECL_OBJFIRST), text);
    }

private:
    std::string name;

    template <class Function> void behaviour(asEBehaviours kind, const char* declaration, Function function) {
        require(engine().RegisterObjectBehaviour(name.c_str(), kind, declaration, asFunctionPtr(+function), asCALL_CDECL_OBJFIRST),
                declaration);
    }
};

} // namespace vm
