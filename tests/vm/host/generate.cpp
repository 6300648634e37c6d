// Script code that the engine would generate. Each piece is a one-line section of its own, placed on the line of
// the declaration that asked for it.
#include "program.h"

#include "text.h"

namespace {

// $Name is the type's name, $Result and $Parameters are as declared, and $Arguments passes the parameters on.
const char* const bindingsTemplate = R"(
    funcdef $Result __$NameSignature($Parameters);
    struct $Name {
        __Bindings __Bound;
        bool IsBound() const { return __Bound.IsBound(); }
        void Clear() { __Bound.Clear(); }
        $Methods
    })";

// `__Target` is passed to `Add` for its type alone, which is the signature to check against.
// The engine calls a bound function from native code, so an exception ends that call alone. Hence the `try`.
const char* const delegateMethods = R"(
    $Name(UObject __Object, FName __Function) { BindUFunction(__Object, __Function); }
    void BindUFunction(UObject __Object, FName __Function) {
        __$NameSignature@ __Target;
        __Bound.Clear();
        __Bound.Add(__Object, __Function, @__Target);
    }
    UObject GetUObject() const { return Cast<UObject>(__Bound.FirstObject()); }
    FName GetFunctionName() const { return __Bound.FirstFunction(); }
    $Result Execute($Parameters) const allow_discard {
        if (!IsBound()) Throw("The delegate is not bound.");
        $Return ExecuteIfBound($Arguments);
    }
    $Result ExecuteIfBound($Parameters) const allow_discard {
        __$NameSignature@ __Target;
        FAngelscriptGameThreadScopeWorldContext __Context(__Bound.ObjectAt(0));
        if (__Bound.Resolve(0, @__Target)) try { $Return __Target($Arguments); } catch {}
        $Otherwise
    })";

// A broadcast works from a copy, as in Unreal: handlers may bind and unbind, and the change shows next time.
const char* const eventMethods = R"(
    void AddUFunction($ObjectType __Object, FName __Function) {
        __$NameSignature@ __Target;
        __Bound.Add(__Object, __Function, @__Target);
    }
    void Unbind(UObject __Object, FName __Function) { __Bound.Remove(__Object, __Function); }
    void UnbindObject(UObject __Object) { __Bound.RemoveObject(__Object); }
    void Broadcast($Parameters) const {
        __Bindings __Copy = __Bound;
        for (int __Index = 0; __Index < __Copy.Num(); ++__Index) {
            __$NameSignature@ __Target;
            FAngelscriptGameThreadScopeWorldContext __Context(__Copy.ObjectAt(__Index));
            if (__Copy.Resolve(__Index, @__Target)) try { __Target($Arguments); } catch {}
        }
    })";

const char* const subsystemTemplate = R"(
    namespace $Name { $Name Get() { return Cast<$Name>(__Host::FindSubsystem("$Name")); } })";

const char* const componentTemplate = R"(
    namespace $Name {
        $Name Create(AActor Actor) { return Cast<$Name>(Actor.CreateComponent($Name)); }
        $Name Get(const AActor Actor) { return Cast<$Name>(Actor.GetComponent($Name)); }
    })";

std::string delegateCode(const File& file, const Function& declared) {
    std::string arguments;
    for (const Parameter& parameter : declared.parameters)
        arguments.append(arguments.empty() ? "" : ", ").append(file.text(parameter.name));
    const std::string result = file.text(declared.result);
    const std::string returnZero = "TArray<" + result.substr(startsWith(result, "const ") ? 6 : 0) +
                                   "> __Zero; __Zero.SetNum(1); return __Zero[0];";
    const bool isEvent = file.contains(declared.modifiers, "event");

    std::string code = replaceAll(bindingsTemplate, "$Methods", isEvent ? eventMethods : delegateMethods);
    const bool isSparse = file.text(declared.name) == "FActorDestroyedSignature";
    code = replaceAll(code, "$ObjectType", isSparse ? "UObject" : "const UObject");
    code = replaceAll(code, "$Name", file.text(declared.name));
    code = replaceAll(code, "$Result", result);
    code = replaceAll(code, "$Return", result == "void" ? "" : "return");
    code = replaceAll(code, "$Otherwise", result == "void" ? "" : returnZero);
    code = replaceAll(code, "$Arguments", arguments);
    return replaceAll(code, "$Parameters", file.text({declared.name + 2, declared.attributes.begin - 1}));
}

} // namespace

void generateEngineCode(Program& program, const Flags& flags) {
    const size_t written = program.files.size();
    for (size_t index = 0; index < written; ++index) {
        const File& file = program.files[index];
        const auto add = [&](size_t token, const std::string& space, const std::string& code) {
            const std::string placed = space.empty() ? code : "namespace " + space + " {" + code + "}";
            File& added = program.add(file.path, preprocess(file.path, replaceAll(placed, "\n", ""), flags), true);
            added.lineOffset = file.tokens[token].line - 1;
        };

        for (const Function& function : file.functions)
            if (file.tokens[function.modifiers.begin].isAny({"delegate", "event"}) && function.owner.empty())
                add(function.name, function.space, delegateCode(file, function));

        for (const Type& type : file.types) {
            if (program.derivesFrom(type.name, "UScriptWorldSubsystem"))
                add(type.keyword, type.space, replaceAll(subsystemTemplate, "$Name", type.name));
            if (program.derivesFrom(type.name, "UActorComponent"))
                add(type.keyword, type.space, replaceAll(componentTemplate, "$Name", type.name));
        }
    }
}
