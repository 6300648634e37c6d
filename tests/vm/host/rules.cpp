// What the engine or its forked compiler would refuse or warn of, and upstream's compiler would let pass.
#include "program.h"

#include "text.h"
#include "vm.h"

#include <algorithm>
#include <set>

namespace {

using Member = std::pair<std::string, std::string>; // Owner and name.
using Position = std::pair<std::string, size_t>;    // A function's name, and the index of a parameter.

class Rules {
public:
    explicit Rules(const Program& program) : program(program) {
        for (const File& file : program.files) index(file);
    }

    void check(const File& file) {
        for (const Type& type : file.types) checkClassName(file, type);
        if (file.isEngineSide) return;

        for (const Type& type : file.types) {
            checkEditorLine(file, type.keyword, type.keyword + 1);
            checkDefaults(file, type);
            checkAccess(file, type);
        }
        for (const Macro& macro : file.source.macros) checkMacro(file, macro);
        for (const Variable& variable : file.variables) {
            checkEditorLine(file, variable.type.begin, variable.name);
            if (variable.owner.empty()) checkGlobal(file, variable);
        }
        for (const Function& function : file.functions) {
            if (function.body.begin != function.body.end) checkEditorLine(file, function.modifiers.begin, function.name);
            checkParameters(file, function);
            checkHandleParameters(file, function);
            checkAssignments(file, function.body);
            checkDiscards(file, function.body);
        }
        for (size_t i = 0; i < file.tokens.size(); ++i)
            if (file.tokens[i].isAny({"@", "!is", "funcdef"}))
                file.problem(i, "'" + file.text(i) + "' is not part of the Unreal dialect.");
    }

private:
    const Program& program;
    std::multiset<Member> functions;
    std::set<Member> overrides;
    std::set<Member> fields;
    std::set<Member> accessors{{"UObject", "Name"}, {"UObject", "Class"}, {"UObject", "Outer"}};
    std::multiset<Member> ufunctions; // With names in lowercase.
    std::set<std::string> discardable; // Names shared by at least one function whose result may be dropped.
    std::set<std::string> undiscardable;
    std::map<std::string, std::string> classesByUnrealName;
    std::set<Position> handleReferences; // Where at least one function of that name takes a handle by reference.
    std::set<Position> otherParameters;

    void index(const File& file) {
        for (const Variable& variable : file.variables) fields.emplace(variable.owner, file.text(variable.name));
        for (const Macro& macro : file.source.macros)
            if (macro.marksFunction) ufunctions.emplace(macro.owner, lowercase(macro.name));

        for (const Function& function : file.functions) {
            const std::string& name = file.text(function.name);
            const auto has = [&](const char* attribute) { return file.contains(function.attributes, attribute); };
            functions.emplace(function.owner, name);
            for (size_t i = 0; i < function.parameters.size(); ++i) {
                const Span type = function.parameters[i].type;
                const bool isHandleReference = isHandle(file, type) && file.contains(type, "&");
                (isHandleReference ? handleReferences : otherParameters).emplace(name, i);
            }
            if (has("override")) overrides.emplace(function.owner, name);
            if (has("property") && startsWith(name, "Get")) accessors.emplace(function.owner, name.substr(3));

            const bool mustUse = has("no_discard") || (has("const") && !has("allow_discard"));
            (mustUse && file.text(function.result) != "void" ? undiscardable : discardable).insert(name);
        }
    }

    bool isHandle(const File& file, Span type) const { return program.isKind(file.typeName(type), Type::Kind::Class); }

    void checkClassName(const File& file, const Type& type) {
        if (type.kind != Type::Kind::Class) return;
        const bool prefixed = startsWith(type.name, "U") || startsWith(type.name, "A");
        const auto [other, isNew] = classesByUnrealName.emplace(lowercase(type.name.substr(prefixed ? 1 : 0)), type.name);
        if (!isNew) file.problem(type.keyword, "Class " + type.name + " has the same Unreal name as " + other->second + ".");
    }

    // The engine's range runs from the start of the `#if` line up to and including the first character of the
    // line after the `#endif`.
    static bool isOnEditorLine(const File& file, const Token& token) {
        const auto covers = [&](const LineRange& range) {
            return token.line >= range.first &&
                   (token.line <= range.last || (token.line == range.last + 1 && token.column == 1));
        };
        return std::any_of(file.source.editorLines.begin(), file.source.editorLines.end(), covers);
    }

    // The fork checks the uses of what is editor-only, except those in `__generated` functions.
    void checkEditorLine(const File& file, size_t first, size_t name) const {
        if (file.tokens[first].inEditorCode || !isOnEditorLine(file, file.tokens[first])) return;
        for (const File& user : program.files)
            for (const Function& function : user.functions) {
                if (user.contains(function.attributes, "__generated")) continue;
                for (size_t i = function.body.begin; i < function.body.end; ++i)
                    if (user.text(i) == file.text(name) && !isOnEditorLine(user, user.tokens[i]))
                        return file.problem(first, "'" + file.text(name) + "' is outside #if EDITOR, but its line makes it editor-only.");
            }
    }

    static void checkDefaults(const File& file, const Type& type) {
        for (const Span& statement : type.defaults)
            if (file.tokens[statement.end].line == file.tokens[statement.begin].line)
                file.problem(statement.end, "A default statement takes the rest of its line.");
    }

    static void checkAccess(const File& file, const Type& type) {
        std::set<std::string> declared;
        for (const Span& policy : type.accessPolicies) {
            if (!declared.insert(file.text(policy.begin + 1)).second)
                file.problem(policy.begin, "The access specifier is declared twice.");
            if (file.contains(policy, "::")) file.problem(policy.begin, "Names in an access specifier cannot be qualified.");
        }
        for (const Span& use : type.accessUses)
            if (declared.count(file.text(use.end - 1)) == 0)
                file.problem(use.begin, "Unknown access specifier '" + file.text(use.end - 1) + "'.");
    }

    void checkMacro(const File& file, const Macro& macro) const {
        const auto problem = [&](const std::string& message) {
            const std::string shown = replaceAll(replaceAll(macro.name, "\r", "\\r"), "\n", "\\n");
            logProblem(file.path, macro.line, 1, (macro.marksFunction ? "UFUNCTION '" : "UPROPERTY '") + shown + "' " + message);
        };
        const Member member{macro.owner, macro.name};
        const size_t declarations = macro.marksFunction ? functions.count(member) : fields.count(member);
        if (declarations == 0) return problem("was not found. Only a space or a tab may stand before its name.");
        if (!macro.marksFunction || macro.owner.empty()) return;

        if (program.isKind(macro.owner, Type::Kind::Struct)) return problem("cannot be a member of a struct.");
        if (declarations > 1 || ufunctions.count({macro.owner, lowercase(macro.name)}) > 1)
            return problem("must have a unique name in its class.");
        if (overrides.count(member) != 0 || macro.arguments.find("BlueprintOverride") != std::string::npos) return;
        for (const std::string& ancestor : program.lineage(macro.owner))
            if (ancestor != macro.owner && ufunctions.count({ancestor, lowercase(macro.name)}) != 0)
                problem("repeats one in " + ancestor + " without overriding it.");
    }

    void checkGlobal(const File& file, const Variable& variable) const {
        if (!file.tokens[variable.type.begin].is("const"))
            file.problem(variable.name, "Global variable '" + file.text(variable.name) + "' must be const.");
        else if (program.isKind(file.typeName(variable.type), Type::Kind::Class))
            file.problem(variable.name, "Global variable '" + file.text(variable.name) + "' cannot be of a class type.");
    }

    void checkParameters(const File& file, const Function& function) const {
        for (const Parameter& parameter : function.parameters) {
            if (parameter.name == 0) file.problem(parameter.type.begin, "A parameter needs a name.");
            const std::string& name = file.text(parameter.name);
            for (const std::string& type : program.lineage(function.owner))
                if (fields.count({type, name}) != 0 || accessors.count({type, name}) != 0)
                    file.problem(parameter.name, "Parameter '" + name + "' shadows a member of " + type + ".");
        }
    }

    // In Hazelight's engine a by-value handle parameter is read-only. Upstream's `AFoo@ const` will not do for that:
    // it still passes by reference, and it makes an `auto` copy read-only too.
    void checkHandleParameters(const File& file, const Function& function) const {
        std::set<std::string> readOnly;
        for (const Parameter& parameter : function.parameters)
            if (isHandle(file, parameter.type) && !file.contains(parameter.type, "&")) readOnly.insert(file.text(parameter.name));

        const std::vector<Token>& tokens = file.tokens;
        for (size_t i = function.body.begin; i < function.body.end; ++i) {
            if (tokens[i].is("(")) checkHandleArguments(file, i, readOnly);
            const bool startsStatement = tokens[i - 1].isAny({";", "{", "}", ")", ":", "else"});
            if (startsStatement && readOnly.count(file.text(i)) != 0 && tokens[i + 1].is("="))
                file.problem(i, "The parameter '" + file.text(i) + "' is a read-only handle, and cannot be assigned.");
        }
    }

    // `AFoo&` cannot take a read-only handle. Nor can `const AFoo&`, whose handle may be changed too.
    // Types are unknown here, so this sees only calls that every function of that name would refuse.
    void checkHandleArguments(const File& file, size_t open, const std::set<std::string>& readOnly) const {
        const std::vector<Token>& tokens = file.tokens;
        Position position{file.text(open - 1), 0};
        for (size_t i = open + 1; i < tokens[open].partner; i = file.skipGroup(i)) {
            if (tokens[i].is(",")) ++position.second;
            const bool isWholeArgument = tokens[i - 1].isAny({"(", ","}) && tokens[i + 1].isAny({",", ")"});
            if (!isWholeArgument || readOnly.count(file.text(i)) == 0) continue;
            if (handleReferences.count(position) != 0 && otherParameters.count(position) == 0)
                file.problem(i, "The parameter '" + file.text(i) + "' is a read-only handle, and cannot be passed by reference.");
        }
    }

    // Inside brackets, `=` may only name an argument or stand in the header of a `for`.
    static void checkAssignments(const File& file, Span body) {
        const std::vector<Token>& tokens = file.tokens;
        for (size_t open = body.begin; open < body.end; ++open) {
            if (!tokens[open].isAny({"(", "["}) || tokens[open - 1].is("for")) continue;
            const bool isCall = tokens[open - 1].isName || tokens[open - 1].isAny({">", ")"});
            for (size_t i = open + 1; i < tokens[open].partner; i = file.skipGroup(i)) {
                const bool namesArgument = isCall && tokens[i].is("=") && tokens[i - 2].isAny({"(", ","});
                if (tokens[i].isAny({"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="}) && !namesArgument)
                    file.problem(i, "Assignment is not allowed inside an expression.");
            }
        }
    }

    // Types are unknown here, so this sees only statements like `A.B.F(...);` where every `F` would warn.
    void checkDiscards(const File& file, Span body) const {
        const std::vector<Token>& tokens = file.tokens;
        for (size_t name = body.begin; name < body.end; ++name) {
            const std::string& callee = tokens[name].text;
            if (undiscardable.count(callee) == 0 || discardable.count(callee) != 0) continue;
            if (!tokens[name + 1].is("(") || !tokens[file.skipGroup(name + 1)].is(";") || isNativeMethod(callee)) continue;
            size_t first = name;
            while (tokens[first - 1].isAny({".", "::"}) && tokens[first - 2].isName) first -= 2;
            if (tokens[first - 1].isAny({";", "{", "}", ")", "else"}))
                file.problem(name, "The result of " + callee + "() is unused.");
        }
    }

    static bool isNativeMethod(const std::string& name) {
        for (asUINT type = 0; type < vm::engine().GetObjectTypeCount(); ++type) {
            const asITypeInfo* info = vm::engine().GetObjectTypeByIndex(type);
            for (asUINT method = 0; method < info->GetMethodCount(); ++method)
                if (name == info->GetMethodByIndex(method)->GetName()) return true;
        }
        return false;
    }
};

} // namespace

void checkEngineRules(const Program& program) {
    Rules rules(program);
    for (const File& file : program.files) rules.check(file);
}
