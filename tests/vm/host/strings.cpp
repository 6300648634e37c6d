// FString, FName, and turning values into text.
#include "text.h"
#include "values.h"

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <set>

std::string Name::key() const { return lowercase(text); }

namespace {

using std::string;

// Literals live as long as the process.
class Literals final : public asIStringFactory {
public:
    const void* GetStringConstant(const char* data, asUINT length) override { return &*pool.emplace(data, length).first; }
    int ReleaseStringConstant(const void* /*literal*/) override { return asSUCCESS; }
    int GetRawStringData(const void* literal, char* data, asUINT* length) const override {
        const auto& text = *static_cast<const string*>(literal);
        if (length) *length = static_cast<asUINT>(text.size());
        if (data) text.copy(data, text.size());
        return asSUCCESS;
    }

private:
    std::set<string> pool;
};

template <class T> T read(Value value) { return *static_cast<const T*>(value.address); }

template <class... Arguments> string printed(const char* format, Arguments... arguments) {
    char buffer[512];
    std::snprintf(buffer, sizeof buffer, format, arguments...);
    return buffer;
}

string formatInteger(long long number, const string& specifier) {
    return printed(!specifier.empty() && specifier.back() == 'x' ? "%llx" : "%lld", number);
}

// With no precision, trailing zeros go but one decimal stays: `1.0`, `0.25`.
string formatFloat(double number, const string& specifier) {
    const size_t dot = specifier.find('.');
    if (dot != string::npos) return printed("%.*f", static_cast<int>(std::strtol(&specifier[dot + 1], nullptr, 10)), number);
    string text = printed("%f", number);
    while (text.back() == '0' && text[text.size() - 2] != '.') text.pop_back();
    return text;
}

string formatEnum(const asITypeInfo& type, int number, const string& specifier) {
    string name;
    for (asUINT i = 0; i < type.GetEnumValueCount(); ++i) {
        int candidate = 0;
        const char* candidateName = type.GetEnumValueByIndex(i, &candidate);
        if (candidate == number) name = candidateName;
    }
    return specifier == "n" ? name : printed("%s::%s (%d)", type.GetName(), name.c_str(), number);
}

// Classes and structs give their text through a method, `void __AppendTo(FString& Text) const`.
string formatScriptObject(const asITypeInfo& type, void* object) {
    if (!object) return "nullptr";
    string text;
    if (asIScriptFunction* appendTo = type.GetMethodByName("__AppendTo")) vm::call(appendTo, object, &text);
    else vm::raise(string("Cannot turn ") + type.GetName() + " into a string.");
    return text;
}

// Of a format specifier, only a precision, `x` and `n` have any effect.
string format(Value value, const string& specifier = "") {
    switch (value.typeId) {
    case asTYPEID_VOID: return "nullptr";
    case asTYPEID_BOOL: return read<bool>(value) ? "true" : "false";
    case asTYPEID_INT8: return formatInteger(read<int8_t>(value), specifier);
    case asTYPEID_INT16: return formatInteger(read<int16_t>(value), specifier);
    case asTYPEID_INT32: return formatInteger(read<int32_t>(value), specifier);
    case asTYPEID_INT64: return formatInteger(read<int64_t>(value), specifier);
    case asTYPEID_UINT8: return formatInteger(read<uint8_t>(value), specifier);
    case asTYPEID_UINT16: return formatInteger(read<uint16_t>(value), specifier);
    case asTYPEID_UINT32: return formatInteger(read<uint32_t>(value), specifier);
    case asTYPEID_UINT64: return std::to_string(read<uint64_t>(value));
    case asTYPEID_FLOAT: return formatFloat(read<float>(value), specifier);
    case asTYPEID_DOUBLE: return formatFloat(read<double>(value), specifier);
    default: break;
    }
    const asITypeInfo& type = *vm::engine().GetTypeInfoById(value.typeId);
    if (type.GetFlags() & asOBJ_ENUM) return formatEnum(type, read<int>(value), specifier);
    if (std::strcmp(type.GetName(), "FString") == 0) return read<string>(value);
    if (std::strcmp(type.GetName(), "FName") == 0) return read<Name>(value).text;
    return formatScriptObject(type, value.typeId & asTYPEID_OBJHANDLE ? read<void*>(value) : value.address);
}

string& append(string& self, void* address, int typeId) { return self += format({address, typeId}); }

} // namespace

void registerStrings() {
    vm::ValueType<string> text("FString");
    static auto* const literals = new Literals;
    vm::require(vm::engine().RegisterStringFactory("FString", literals), "string literals");

    text.method("bool opEquals(const FString&in) const", [](const string& self, const string& other) { return self == other; });
    text.method("int opCmp(const FString&in) const", [](const string& self, const string& other) { return self.compare(other); });
    text.method("FString opAdd(const ?&in) const",
                [](const string& self, void* address, int typeId) { return self + format({address, typeId}); });
    text.method("FString& opAddAssign(const ?&in)", append);
    text.method("FString& Append(const ?&in)", append);
    text.method("int Len() const", [](const string& self) { return static_cast<int>(self.size()); });
    text.method("bool IsEmpty() const", [](const string& self) { return self.empty(); });
    text.method("void Empty()", [](string& self) { self.clear(); });
    text.method("bool Contains(const FString&in) const",
                [](const string& self, const string& part) { return self.find(part) != string::npos; });
    text.method("bool StartsWith(const FString&in) const",
                [](const string& self, const string& prefix) { return startsWith(self, prefix); });
    // One link of an expanded format string.
    text.method("FString __Then(const ?&in, const FString&in = \"\") const",
                [](const string& self, void* address, int typeId, const string& specifier) {
                    return self + format({address, typeId}, trimmed(specifier));
                });
    // A null handle cannot be passed as `?&in`.
    text.method("FString __Then(const __Object@+, const FString&in) const",
                [](const string& self, asIScriptObject* object, const string& /*specifier*/) {
                    return self + (object ? formatScriptObject(*object->GetObjectType(), object) : "nullptr");
                });

    vm::ValueType<Name> name("FName");
    name.constructor("void f(const FString&in) explicit", [](void* memory, const string& from) { new (memory) Name{from}; });
    name.method("bool opEquals(const FName&in) const", [](const Name& self, const Name& other) { return self == other; });
    name.method("bool IsNone() const", [](const Name& self) { return self == Name(); });
    name.method("FString ToString() const", [](const Name& self) { return self.text; });
    static Name none;
    vm::require(vm::engine().RegisterGlobalProperty("const FName NAME_None", &none), "NAME_None");
}
