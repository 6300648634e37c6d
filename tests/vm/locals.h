// Telling a test which type the compiler has given each local.
#pragma once

#include <angelscript.h>

#include <cstdio>
#include <string>

// Prints `function<TAB>variable<TAB>type` for each. `respell` turns upstream's name of a type into the dialect's.
template <typename Respell> void printLocals(const AngelScript::asIScriptModule& module, Respell respell) {
    using namespace AngelScript;
    const auto print = [&](const asIScriptFunction& function) {
        for (asUINT i = function.GetParamCount(); i < function.GetVarCount(); ++i) {
            const std::string declaration = function.GetVarDecl(i, true);
            const size_t space = declaration.rfind(' ');
            const std::string type = respell(declaration.substr(0, space));
            std::printf("%s\t%s\t%s\n", function.GetName(), declaration.substr(space + 1).c_str(), type.c_str());
        }
    };
    for (asUINT i = 0; i < module.GetFunctionCount(); ++i) print(*module.GetFunctionByIndex(i));
    for (asUINT i = 0; i < module.GetObjectTypeCount(); ++i) {
        const asITypeInfo& type = *module.GetObjectTypeByIndex(i);
        for (asUINT m = 0; m < type.GetMethodCount(); ++m) print(*type.GetMethodByIndex(m, false));
    }
}
