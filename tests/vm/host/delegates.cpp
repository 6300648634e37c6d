// The list of weak (object, function) pairs inside every delegate and event. generate.cpp wraps it in a typed struct.
#include "world.h"

#include <algorithm>

namespace {

struct Binding {
    const Object* object;
    asIScriptFunction* method;
};

struct Bindings {
    std::vector<Binding> list;

    template <class Predicate> void removeIf(Predicate predicate) {
        list.erase(std::remove_if(list.begin(), list.end(), predicate), list.end());
    }
};

bool isLive(const Binding& binding) { return binding.object->isValid(); }

bool sameSignature(const asIScriptFunction& left, const asIScriptFunction& right) {
    asDWORD leftFlags = 0;
    asDWORD rightFlags = 0;
    if (left.GetReturnTypeId(&leftFlags) != right.GetReturnTypeId(&rightFlags) || leftFlags != rightFlags) return false;
    if (left.GetParamCount() != right.GetParamCount()) return false;
    for (asUINT i = 0; i < left.GetParamCount(); ++i) {
        int leftType = 0;
        int rightType = 0;
        left.GetParam(i, &leftType, &leftFlags);
        right.GetParam(i, &rightType, &rightFlags);
        if (leftType != rightType || leftFlags != rightFlags) return false;
    }
    return true;
}

void add(Bindings& self, void* script, const Name& name, void* /*target*/, int targetTypeId) {
    const Object* object = world::find(script);
    asIScriptFunction* method = world::findUFunction(object, name);
    if (!method) return;

    const asIScriptFunction& signature = *vm::engine().GetTypeInfoById(targetTypeId)->GetFuncdefSignature();
    if (!sameSignature(*method, signature)) {
        const std::string offered = method->GetDeclaration();
        return vm::raise("Signature mismatch: cannot bind '" + offered + "' to '" + signature.GetDeclaration() + "'.");
    }
    const auto isSame = [&](const Binding& other) { return other.object == object && other.method == method; };
    if (std::none_of(self.list.begin(), self.list.end(), isSame)) self.list.push_back({object, method});
}

// Hands script a funcdef handle to call, so that the VM passes the arguments itself.
bool resolve(const Bindings& self, asUINT index, asIScriptFunction** target, int /*targetTypeId*/) {
    if (index >= self.list.size() || !isLive(self.list[index])) return false;
    // By its name, as the class may have been reloaded.
    const auto [object, method] = self.list[index];
    *target = vm::engine().CreateDelegate(world::findUFunction(object, Name{method->GetName()}), object->script);
    return true;
}

} // namespace

void registerDelegates() {
    vm::ValueType<Bindings> bindings("__Bindings");
    bindings.method("void Add(const __Object@+, const FName&in, const ?&in)", add);
    bindings.method("bool Resolve(uint, ?&out) const", resolve);
    bindings.method("__Object@+ ObjectAt(uint) const",
                    [](const Bindings& self, asUINT index) { return index < self.list.size() ? self.list[index].object->script : nullptr; });
    bindings.method("int Num() const", [](const Bindings& self) { return static_cast<int>(self.list.size()); });
    bindings.method("bool IsBound() const",
                    [](const Bindings& self) { return std::any_of(self.list.begin(), self.list.end(), isLive); });
    bindings.method("void Clear()", [](Bindings& self) { self.list.clear(); });
    bindings.method("void Remove(__Object@+, const FName&in)", [](Bindings& self, void* script, const Name& name) {
        self.removeIf([&](const Binding& b) { return b.object->script == script && Name{b.method->GetName()} == name; });
    });
    bindings.method("void RemoveObject(__Object@+)", [](Bindings& self, void* script) {
        self.removeIf([&](const Binding& b) { return b.object->script == script; });
    });
    bindings.method("__Object@+ FirstObject() const", [](const Bindings& self) {
        return !self.list.empty() && isLive(self.list[0]) ? self.list[0].object->script : nullptr;
    });
    bindings.method("FName FirstFunction() const",
                    [](const Bindings& self) { return self.list.empty() ? Name() : Name{self.list[0].method->GetName()}; });
}
