#include "variables.h"

#include "../../vm/host/text.h"
#include "../../vm/host/world.h"
#include "stack.h"

#include <cstdlib>
#include <optional>

namespace {

struct Variable {
    std::string name;
    Value value{nullptr, 0};
};

using Variables = std::vector<Variable>;

template <class T> const T& read(Value value) { return *static_cast<const T*>(value.address); }

std::string typeOf(Value value) {
    const char* declaration = vm::engine().GetTypeDeclaration(value.typeId);
    const std::string type = replaceAll(declaration ? declaration : "", "@", "");
    return replaceAll(replaceAll(type, "float", "float32"), "double", "float");
}

// For a handle, the object that it refers to.
Value referent(Value value) {
    if ((value.typeId & asTYPEID_OBJHANDLE) == 0) return value;
    return {read<void*>(value), value.typeId & ~(asTYPEID_OBJHANDLE | asTYPEID_HANDLETOCONST)};
}

std::string textOf(Value value) {
    switch (value.typeId) {
    case asTYPEID_BOOL: return read<bool>(value) ? "true" : "false";
    case asTYPEID_INT8: return std::to_string(read<int8_t>(value));
    case asTYPEID_INT16: return std::to_string(read<int16_t>(value));
    case asTYPEID_INT64: return std::to_string(read<int64_t>(value));
    case asTYPEID_UINT8: return std::to_string(read<uint8_t>(value));
    case asTYPEID_UINT16: return std::to_string(read<uint16_t>(value));
    case asTYPEID_UINT32: return std::to_string(read<uint32_t>(value));
    case asTYPEID_UINT64: return std::to_string(read<uint64_t>(value));
    case asTYPEID_FLOAT: return std::to_string(read<float>(value));
    case asTYPEID_DOUBLE: return std::to_string(read<double>(value));
    default: break;
    }
    if ((value.typeId & asTYPEID_MASK_OBJECT) == 0) return std::to_string(read<int32_t>(value));

    const std::string type = typeOf(value);
    const Value whole = referent(value);
    if (!whole.address) return "nullptr";
    if (const Object* object = world::find(whole.address))
        return "{ " + object->name + " (" + object->script->GetObjectType()->GetName() + ") }";
    if (type == "FString") return '"' + read<std::string>(whole) + '"';
    if (type == "FName") return "n\"" + read<Name>(whole).text + '"';
    if (startsWith(type, "TArray<") || startsWith(type, "TSet<")) return "Num = " + std::to_string(partsOf(whole).size());
    if (startsWith(type, "TMap<")) return "Num = " + std::to_string(partsOf(whole).size() / 2);
    return type + " {}";
}

Variables membersOf(Value value) {
    Variables members;
    const Value whole = referent(value);
    const std::vector<Value> parts = partsOf(whole);
    if (whole.typeId & asTYPEID_SCRIPTOBJECT) {
        for (asUINT i = 0; i < parts.size(); ++i) {
            const char* name = static_cast<asIScriptObject*>(whole.address)->GetPropertyName(i);
            if (!startsWith(name, "__")) members.push_back({name, parts[i]});
        }
    } else if (startsWith(typeOf(whole), "TMap<")) {
        const size_t count = parts.size() / 2;
        for (size_t i = 0; i < count; ++i) members.push_back({"[" + textOf(parts[i]) + "]", parts[count + i]});
    } else {
        for (size_t i = 0; i < parts.size(); ++i) members.push_back({"[" + std::to_string(i) + "]", parts[i]});
    }
    return members;
}

Value thisOf(const Frame& frame) { return {frame.context->GetThisPointer(frame.level), frame.context->GetThisTypeId(frame.level)}; }

Variables localsOf(const Frame& frame) {
    Variables locals;
    asIScriptContext& context = *frame.context;
    // The last callback of a call comes after its locals are gone.
    if (context.GetState() == asEXECUTION_FINISHED) return locals;
    for (int i = 0; i < context.GetVarCount(frame.level); ++i) {
        if (!context.IsVarInScope(i, frame.level)) continue;
        const Value value{context.GetAddressOfVar(i, frame.level), context.GetVarTypeId(i, frame.level)};
        if (value.address) locals.push_back({context.GetVarName(i, frame.level), value});
    }
    return locals;
}

Variables globalsOf(const Frame& frame) {
    Variables globals;
    asIScriptModule& module = *frame.function->GetModule();
    for (asUINT i = 0; i < module.GetGlobalVarCount(); ++i) {
        const char* name = nullptr;
        int typeId = 0;
        module.GetGlobalVar(i, &name, nullptr, &typeId);
        globals.push_back({name, {module.GetAddressOfGlobalVar(i), typeId}});
    }
    return globals;
}

// With no scope named, a name is looked for in all three.
Variables scopeOf(const Frame& frame, const std::string& scope) {
    Variables all;
    if (frame.isNative()) return all;
    const auto add = [&](const Variables& more) { all.insert(all.end(), more.begin(), more.end()); };
    if (scope.empty() || scope == "%local%") add(localsOf(frame));
    if (scope.empty() || scope == "%this%") add(membersOf(thisOf(frame)));
    if (scope.empty() || scope == "%module%") add(globalsOf(frame));
    return all;
}

struct Path {
    Frame frame;
    std::string scope;
    std::vector<std::string> steps; // A subscript keeps its brackets.
};

std::vector<std::string> splitSteps(const std::string& text) {
    std::vector<std::string> steps(1);
    int depth = 0;
    for (const char c : text) {
        if (depth == 0 && (c == '.' || c == '[')) steps.emplace_back();
        if (c == '[') ++depth;
        if (c == ']') --depth;
        if (depth > 0 || c != '.') steps.back() += c;
    }
    return steps;
}

Path parsePath(std::string text, size_t frame) {
    const size_t colon = text.find(':');
    if (colon != std::string::npos && text[colon + 1] != ':') {
        frame = std::strtoul(text.c_str(), nullptr, 10);
        text.erase(0, colon + 1);
    }
    Path path;
    const std::vector<Frame> visible = visibleFrames();
    const std::vector<Frame> all = allFrames();
    if (frame < visible.size()) path.frame = visible[frame];
    else if (!all.empty()) path.frame = all.front();

    path.steps = splitSteps(text);
    if (startsWith(path.steps.front(), "%")) {
        path.scope = path.steps.front();
        path.steps.erase(path.steps.begin());
    }
    return path;
}

std::optional<Variable> named(const Variables& variables, const std::string& name) {
    for (const Variable& variable : variables)
        if (variable.name == name) return variable;
    return std::nullopt;
}

std::optional<Variable> find(const Path& path) {
    if (path.steps.empty() || path.frame.isNative()) return std::nullopt;
    std::optional<Variable> found = named(scopeOf(path.frame, path.scope), path.steps.front());
    if (path.steps.front() == "this" && thisOf(path.frame).address) found = Variable{"this", thisOf(path.frame)};

    for (size_t i = 1; found && i < path.steps.size(); ++i) {
        std::string step = path.steps[i];
        if (startsWith(step, "[")) {
            const std::optional<Variable> index = find({path.frame, "", splitSteps(step.substr(1, step.size() - 2))});
            if (index) step = "[" + textOf(index->value) + "]";
        }
        found = named(membersOf(found->value), step);
    }
    return found;
}

// The bytes that a data breakpoint would watch.
uint8_t watchedSize(Value value) {
    if (value.typeId & asTYPEID_OBJHANDLE) return sizeof(void*);
    return value.typeId & asTYPEID_MASK_OBJECT ? 0 : vm::engine().GetSizeOfPrimitiveType(value.typeId);
}

void write(Message& message, const Variable& variable, int adapterVersion) {
    const Value value = variable.value;
    if (value.address) message.text(variable.name).text(textOf(value)).text(typeOf(value)).flag(!membersOf(value).empty());
    else message.text("").text("").text("").flag(false);
    if (adapterVersion >= 2) message.raw(value.address).raw<uint8_t>(value.address ? watchedSize(value) : 0);
}

} // namespace

Message listVariables(const std::string& path, int adapterVersion) {
    const Path parsed = parsePath(path, 0);
    Variables variables;
    if (parsed.steps.empty()) variables = scopeOf(parsed.frame, parsed.scope);
    else if (const std::optional<Variable> whole = find(parsed)) variables = membersOf(whole->value);

    Message message(Kind::Variables);
    message.count(variables.size());
    for (const Variable& variable : variables) write(message, variable, adapterVersion);
    return message;
}

Message evaluate(const std::string& path, int frame, int adapterVersion) {
    Message message(Kind::Evaluate);
    write(message, find(parsePath(path, frame)).value_or(Variable()), adapterVersion);
    return message;
}
