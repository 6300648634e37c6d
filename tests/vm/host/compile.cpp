// Three parts of the dialect depend on the types of expressions, which only the compiler knows:
//  - `==` between handles, which upstream spells `is`;
//  - `Cast<T>` of a const object, which upstream spells `cast<const T>`;
//  - `auto` for a struct, which upstream would make a handle to the original, not a copy, and `const auto` for a
//    handle, which upstream would not make a handle to a const object.
// So trial builds come first. They have one token on each line, so that the row of a message names its token.
#include "compile.h"

#include "text.h"

#include <cstring>

namespace {

const std::string autoMarker = "__auto_";

class TrialBuilds {
public:
    explicit TrialBuilds(Program& program) : program(program) {}

    void run() {
        vm::engine().SetMessageCallback(asFUNCTION(onMessage), this, asCALL_CDECL);
        asIScriptModule* module = nullptr;
        bool built = false;
        do {
            progressed = false;
            module = vm::engine().GetModule("trial", asGM_ALWAYS_CREATE);
            for (size_t i = 0; i < program.files.size(); ++i)
                module->AddScriptSection(std::to_string(i).c_str(), render(program.files[i]).c_str());
            built = module->Build() >= 0;
        } while (!built && progressed);

        if (built) resolveAutos(*module);
        module->Discard();
    }

private:
    Program& program;
    bool progressed = false;
    std::vector<Token*> autos;

    // Each `auto` local follows a numbered marker variable, by which it is found in the built function.
    std::string render(File& file) {
        std::string text;
        for (size_t i = 0; i + 1 < file.tokens.size(); ++i) {
            Token& type = file.tokens[file.tokens[i].is("const") ? i + 1 : i];
            if (type.is("auto") && startsLocalValue(file, i)) {
                text += "bool " + autoMarker + std::to_string(autos.size()) + "; ";
                autos.push_back(&type);
            }
            text += replaceAll(file.tokens[i].output, "\n", " ") + "\n";
        }
        return text;
    }

    static bool startsLocalValue(const File& file, size_t index) {
        const size_t afterAuto = index + (file.tokens[index].is("const") ? 2 : 1);
        if (!file.tokens[index - 1].isAny({"{", "}", ";"}) || file.tokens[afterAuto].is("&")) return false;
        for (const Function& function : file.functions)
            if (function.body.begin < index && index < function.body.end) return true;
        return false;
    }

    static void onMessage(const asSMessageInfo* message, void* self) {
        auto& builds = *static_cast<TrialBuilds*>(self);
        const std::string_view text = message->message;
        const bool comparesHandles = startsWith(text, "No matching operator") && text.find('@') != std::string_view::npos;
        const bool dropsConst = startsWith(text, "No conversion from 'const ");
        if (!comparesHandles && !dropsConst) return;

        std::vector<Token>& tokens = builds.program.files.at(std::stoul(message->section)).tokens;
        Token& token = tokens.at(message->row - 1);
        if (comparesHandles) {
            builds.respell(token, "==", " is ");
            builds.respell(token, "!=", " !is ");
        } else if (token.is("Cast")) {
            builds.respell(tokens.at(message->row), "<", "<const ");
        }
    }

    void respell(Token& token, const char* from, const char* to) {
        if (token.output != from) return;
        token.output = to;
        progressed = true;
    }

    void resolveAutos(const asIScriptModule& module) {
        for (asUINT i = 0; i < module.GetFunctionCount(); ++i) resolveAutos(*module.GetFunctionByIndex(i));
        for (asUINT i = 0; i < module.GetObjectTypeCount(); ++i) {
            const asITypeInfo* type = module.GetObjectTypeByIndex(i);
            for (asUINT m = 0; m < type->GetMethodCount(); ++m) resolveAutos(*type->GetMethodByIndex(m, false));
            for (asUINT b = 0; b < type->GetBehaviourCount(); ++b) resolveAutos(*type->GetBehaviourByIndex(b, nullptr));
        }
    }

    void resolveAutos(const asIScriptFunction& function) {
        for (asUINT i = 0; i + 1 < function.GetVarCount(); ++i) {
            const char* name = nullptr;
            function.GetVar(i, &name);
            if (!startsWith(name, autoMarker)) continue;

            int typeId = 0;
            function.GetVar(i + 1, nullptr, &typeId);
            const asITypeInfo* type = vm::engine().GetTypeInfoById(typeId);
            if (!type) continue;
            Token* const token = autos.at(std::stoul(name + autoMarker.size()));
            const std::string path = std::string(type->GetNamespace()) + "::" + type->GetName();
            if (program.isKind(type->GetName(), Type::Kind::Struct)) token->output = path;
            else if (program.isKind(type->GetName(), Type::Kind::Class) && (token - 1)->is("const")) token->output = path + "@";
        }
    }
};

void logCompilerMessage(const asSMessageInfo* message, void* /*unused*/) {
    // The fork lets a name that starts with an underscore hide another, as the iterators of nested loops do.
    if (startsWith(message->message, "Variable '_") && std::strstr(message->message, "' hides ")) return;
    const auto log = message->type == asMSGTYPE_INFORMATION ? logMessage : logProblem;
    log(message->section, message->row, message->col, message->message);
}

} // namespace

asIScriptModule* compile(Program& program, const char* name) {
    TrialBuilds trials(program);
    trials.run();

    vm::engine().SetMessageCallback(asFUNCTION(logCompilerMessage), nullptr, asCALL_CDECL);
    asIScriptModule* module = vm::engine().GetModule(name, asGM_ALWAYS_CREATE);
    for (const File& file : program.files) {
        std::string text;
        for (const Token& token : file.tokens) text.append(token.trivia).append(token.output);
        module->AddScriptSection(file.path.c_str(), text.c_str(), text.size(), file.lineOffset);
    }
    const bool built = module->Build() >= 0 && !anyProblemLogged() && module->ResetGlobalVars() >= 0;
    return built ? module : nullptr;
}
