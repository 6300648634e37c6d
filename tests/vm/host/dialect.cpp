// Respells the fork's dialect for upstream's compiler, token by token, so that lines and comments stay where they are.
// What needs the type of an expression is in compile.cpp.
#include "program.h"

#include "text.h"

#include <set>

namespace {

bool isPrimitive(const std::string& type) {
    static const std::set<std::string> primitives = {"bool",   "int",    "int8",   "int16", "int32",   "int64",   "uint",  "uint8",
                                                     "uint16", "uint32", "uint64", "float", "float32", "float64", "double"};
    return primitives.count(type) != 0;
}

class Translator {
public:
    Translator(const Program& program, File& file) : program(program), file(file), tokens(file.tokens) {}

    void run() {
        for (size_t i = 1; i + 1 < tokens.size(); ++i) respell(i);
        for (size_t i = 1; i + 1 < tokens.size(); ++i) {
            if (tokens[i].is("TSubclassOf")) translateSubclassOf(i);
            if (tokens[i].is("TWeakObjectPtr")) translateWeakPointer(i);
            if (tokens[i].is(loopVariableMark)) translateLoopVariable(i);
            if (isClass(file.text(i))) translateClassValue(i);
        }
        for (const Function& function : file.functions) translateFunction(function);
        for (const Type& type : file.types) translateType(type);
        for (const Span& import : file.imports) erase(import);
    }

private:
    const Program& program;
    File& file;
    std::vector<Token>& tokens;

    bool isClass(const std::string& name) const { return program.isKind(name, Type::Kind::Class); }

    void erase(Span span) {
        for (size_t i = span.begin; i < span.end; ++i) tokens[i].output.clear();
    }

    void respell(size_t index) {
        static const std::map<std::string, std::string> spellings = {
            {"float", "double"}, {"float64", "double"}, {"float32", "float"}, {"nullptr", "null"}, {"Cast", "cast"}};
        Token& token = tokens[index];
        const auto spelling = spellings.find(token.text);
        if (spelling != spellings.end()) token.output = spelling->second;
        // Upstream's own keywords are ordinary names in the fork.
        if (token.isAny({"and", "or", "xor", "not", "is", "null", "cast", "typedef"})) token.output += "_";
        if (token.is(",") && tokens[index + 1].is(")")) token.output.clear();
    }

    // Expressions

    void translateSubclassOf(size_t name) {
        size_t close = name + 1;
        while (close + 1 < tokens.size() && !startsWith(file.text(close), ">")) ++close;
        tokens[name].output = "UClass";
        erase({name + 1, close});
        tokens[close].output.erase(0, 1);
    }

    // In some engines `TWeakObjectPtr<UObject>` has no `Get()`, so it is a template of its own here.
    void translateWeakPointer(size_t name) {
        if (!tokens[name + 1].is("<")) return;
        const size_t target = name + (tokens[name + 2].is("const") ? 3 : 2);
        if (tokens[target].is("UObject")) tokens[name].output = "TWeakObjectPtrWithoutGet";
    }

    // `NS::UFoo` and `NS::UFoo::StaticClass()` become a UClass.
    void translateClassValue(size_t name) {
        Span value{name, name + 1};
        while (tokens[value.begin - 1].is("::")) value.begin -= tokens[value.begin - 2].isName ? 2 : 1;
        const std::string type = file.text(Span{value.begin, name + 1});

        const bool standsAlone =
            tokens[value.begin - 1].isAny({"(", ",", "=", "==", "!=", "return"}) && tokens[value.end].isAny({")", ",", ";"});
        if (tokens[name + 1].is("::") && tokens[name + 2].is("StaticClass")) value.end = file.skipGroup(name + 3);
        else if (!standsAlone) return;

        erase(value);
        tokens[name].output = "UClass(\"" + file.text(name) + "\")";
        typeResultByClass(value.begin, type);
    }

    void typeResultByClass(size_t argument, const std::string& type) {
        size_t open = argument - 1;
        while (open > 0 && !tokens[open].isAny({"(", ";", "{"}))
            open = (tokens[open].isAny({")", "]"}) ? tokens[open].partner : open) - 1;
        if (open < 2 || !tokens[open - 1].isAny({"SpawnActor", "NewObject"}) || tokens[open - 2].is(".")) return;

        const size_t callee = tokens[open - 2].is("::") ? open - 2 : open - 1;
        tokens[callee].output.insert(0, "cast<" + type + ">(");
        tokens[tokens[open].partner].output += ")";
    }

    void translateLoopVariable(size_t mark) {
        tokens[mark].output.clear();
        Span type{mark, mark};
        while (type.begin > 1 && !tokens[type.begin - 1].is("{")) --type.begin;
        const std::string name = file.typeName(type);
        if (name != "auto" && !isClass(name) && !file.contains(type, "const") && !file.contains(type, "&"))
            tokens[type.begin].output.insert(0, "const ");
    }

    // Upstream has no reference variables. A struct is a reference type underneath, so a handle will do, and a
    // copy stands in for a const reference. Other references are left for the compiler to refuse.
    void translateReferenceVariable(size_t ampersand) {
        const size_t name = ampersand + (tokens[ampersand + 1].is(loopVariableMark) ? 2 : 1);
        if (!tokens[name].isName || !tokens[name + 1].is("=")) return;
        Span type{ampersand, ampersand};
        while (!tokens[type.begin - 1].isAny({"{", "}", ";", "("})) --type.begin;

        if (program.isKind(file.typeName(type), Type::Kind::Struct)) tokens[ampersand].output = "@";
        else if (file.contains(type, "const") || file.contains(type, "auto")) tokens[ampersand].output = " ";
    }

    // Declarations

    void translateFunction(const Function& function) {
        if (tokens[function.modifiers.begin].isAny({"delegate", "event"}) && function.owner.empty())
            return erase({function.modifiers.begin, function.body.end + (tokens[function.body.end].is(";") ? 1 : 0)});

        for (size_t i = function.modifiers.begin; i < function.modifiers.end; ++i)
            if (tokens[i].isAny({"mixin", "local"})) tokens[i].output.clear();
        for (size_t i = function.attributes.begin; i < function.attributes.end; ++i)
            if (tokens[i].isAny({"__generated", "no_discard", "allow_discard", "property", "deprecated", "mixin"}))
                tokens[i].output.clear();
        for (const Parameter& parameter : function.parameters) {
            if (isClass(file.typeName(parameter.type))) translateHandleParameter(parameter, function.body);
            else translateValueParameter(parameter.type);
        }
        for (size_t i = function.body.begin; i < function.body.end; ++i)
            if (tokens[i].is("&")) translateReferenceVariable(i);
        if (file.contains(function.attributes, "property")) addAccessor(function);
    }

    void translateHandleParameter(const Parameter& parameter, Span body) {
        Token& last = tokens[parameter.type.end - 1];
        if (!last.is("&")) return;
        bool isAssigned = false;
        for (size_t i = body.begin; i < body.end; ++i) {
            if (!tokens[i].is(file.text(parameter.name)) || tokens[i - 1].is(".")) continue;
            isAssigned = isAssigned || tokens[i + 1].is("=");
            copyIfAssignedFrom(i);
        }
        // `const AFoo&` refers to a handle that may be changed, and for that upstream takes only a variable of just
        // that type. Unless the function does change it, an input reference means the same and takes any AFoo.
        if (tokens[parameter.type.begin].is("const") && !isAssigned) last.output += "in ";
    }

    // AngelScript 2.35 miscompiles `X = Handle;` where Handle is a reference parameter. A temporary avoids that.
    void copyIfAssignedFrom(size_t handle) {
        size_t reach = 1;
        while (tokens[handle - reach].is("(") && tokens[handle + reach].is(")")) ++reach;
        std::string& name = tokens[handle].output;
        if (tokens[handle - reach].is("=") && tokens[handle + reach].is(";")) name = "(true ? " + name + " : " + name + ")";
    }

    // In the fork a by-value parameter is const, and one of a struct type is really a const reference: an alias of
    // its argument. Upstream may copy the argument of `&in` and never that of `&`, but only `&in` converts it.
    void translateValueParameter(Span type) {
        const std::string name = file.typeName(type);
        if (type.begin == type.end) return;
        Token& first = tokens[type.begin];
        Token& last = tokens[type.end - 1];
        const bool isScalar = isPrimitive(name) || program.isKind(name, Type::Kind::Enum);
        const bool converts = isScalar || name == "TOptional" || name == "TWeakObjectPtr";

        if (!file.contains(type, "&")) {
            if (!first.is("const")) first.output.insert(0, "const ");
            if (!isScalar) last.output += converts ? "&in " : "& ";
        } else if (first.is("const")) {
            if (last.is("&") && converts) last.output += "in ";
            if (last.is("in") && !converts) last.output.clear();
        }
    }

    // `GetX() property` stays callable, and gains upstream's `get_X` beside it.
    void addAccessor(const Function& function) {
        const std::string& name = file.text(function.name);
        const bool isGetter = startsWith(name, "Get");
        if (!isGetter && !startsWith(name, "Set")) return;
        const std::string argument = function.parameters.empty() ? "" : file.text(function.parameters[0].name);
        tokens[function.body.end - 1].output +=
            " " + file.output({function.modifiers.begin, function.name}) + (isGetter ? "get_" : "set_") + name.substr(3) +
            file.output({function.name + 1, function.attributes.end}) + "property { " + (isGetter ? "return " : "") +
            name + "(" + argument + "); }";
    }

    // A struct becomes a plain class, which upstream copies by value. A class gets implicit handles.
    void translateType(const Type& type) {
        if (type.kind == Type::Kind::Struct) tokens[type.keyword].output = "class";
        if (type.kind == Type::Kind::Class) {
            tokens[type.keyword].output = "class@";
            const bool statesBase = type.baseTokens.begin != type.baseTokens.end;
            if (!statesBase) tokens[type.keyword + 1].output += type.base.empty() ? " : __Object" : " : UObject";
            for (size_t i = type.body.begin; i < type.body.end; ++i)
                if (tokens[i].is("Super") && tokens[i + 1].is("::")) tokens[i].output = type.base;
        }
        for (const Span& policy : type.accessPolicies) erase(policy);
        for (const Span& use : type.accessUses) erase(use);

        // The world finds these methods by name, and calls them on each new object.
        for (size_t i = 0; i < type.defaults.size(); ++i) {
            tokens[type.defaults[i].begin].output = "void __Default" + std::to_string(i) + type.name + "() {";
            tokens[type.defaults[i].end - 1].output += " }";
        }
    }
};

// A mixin function is reached through a method that is added to the type of its first parameter.
std::string mixinMethod(const File& file, const Function& mixin) {
    const std::string& name = file.text(mixin.name);
    const size_t close = mixin.attributes.begin - 1;
    const std::string parameters = mixin.parameters.size() > 1 ? file.output({mixin.parameters[1].type.begin, close}) : "";
    std::string arguments = "this";
    for (size_t i = 1; i < mixin.parameters.size(); ++i) arguments += ", " + file.text(mixin.parameters[i].name);

    const bool isConst = startsWith(file.output(mixin.parameters[0].type), "const ");
    const char* const returns = file.text(mixin.result) == "void" ? "" : "return ";
    return file.output(mixin.result) + name + "(" + parameters + (isConst ? ") const { " : ") { ") + returns + mixin.space +
           "::" + name + "(" + arguments + "); } ";
}

} // namespace

void translateDialect(Program& program) {
    std::map<std::string, std::string> mixinMethods;
    for (File& file : program.files) {
        Translator(program, file).run();
        for (const Function& function : file.functions)
            if (file.contains(function.modifiers, "mixin") && !function.parameters.empty())
                mixinMethods[file.typeName(function.parameters[0].type)] += mixinMethod(file, function);
    }
    for (File& file : program.files)
        for (const Type& type : file.types) file.tokens[type.body.end - 1].output.insert(0, mixinMethods[type.name]);
}
