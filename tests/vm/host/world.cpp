#include "world.h"

#include "program.h"
#include "text.h"

#include <algorithm>
#include <unordered_map>

namespace {

struct Class {
    asITypeInfo* type = nullptr;
    asIScriptFunction* factory = nullptr;
    std::vector<asIScriptFunction*> defaults;             // Its ancestors' first.
    std::map<std::string, asIScriptFunction*> ufunctions; // By lowercase name, inherited ones included.
    bool isSubsystem = false;
    int created = 0;
};

std::map<std::string, Class> classes;
std::unordered_map<const void*, Object> objects;
std::vector<Object*> live;
std::map<std::string, Object*> subsystems;
Object* currentWorld = nullptr;
Object* transientPackage = nullptr;
const Object* context = nullptr;
int constructionDepth = 0;

Class describe(const Program& program, asITypeInfo* type) {
    Class described;
    described.type = type;
    described.isSubsystem = program.derivesFrom(type->GetName(), "UScriptWorldSubsystem");
    for (asUINT i = 0; i < type->GetFactoryCount(); ++i)
        if (type->GetFactoryByIndex(i)->GetParamCount() == 0) described.factory = type->GetFactoryByIndex(i);

    const std::vector<std::string> lineage = program.lineage(type->GetName());
    for (auto owner = lineage.rbegin(); owner != lineage.rend(); ++owner) {
        for (size_t i = 0; i < program.findType(*owner)->defaults.size(); ++i)
            described.defaults.push_back(type->GetMethodByName(("__Default" + std::to_string(i) + *owner).c_str()));
    }
    return described;
}

// The methods are virtual, so a subclass's override is the one that runs.
void addUFunction(const Macro& macro) {
    const asITypeInfo* owner = classes.at(macro.owner).type;
    for (asUINT i = 0; i < owner->GetMethodCount(); ++i) {
        asIScriptFunction* method = owner->GetMethodByIndex(i);
        if (macro.name != method->GetName()) continue;
        for (auto& [name, candidate] : classes)
            if (candidate.type->DerivesFrom(owner)) candidate.ufunctions[lowercase(macro.name)] = method;
    }
}

Object* create(const std::string& className, Object* outer, bool rooted) {
    const auto found = classes.find(className);
    if (constructionDepth > 0 || found == classes.end()) {
        vm::raise(constructionDepth > 0 ? "Fatal: NewObject was called during construction." : "No class was given.");
        return nullptr;
    }
    Class& chosen = found->second;

    ++constructionDepth;
    Object* object = nullptr;
    if (asIScriptObject* script = vm::call(chosen.factory)) {
        object = &objects[script];
        *object = {script, outer, className.substr(1) + "_" + std::to_string(chosen.created++), rooted};
        live.push_back(object);
        for (asIScriptFunction* statement : chosen.defaults) vm::call(statement, script);
    }
    --constructionDepth;
    return object;
}

void notify(const Object* object, const char* declaration) {
    if (object) vm::call(object->script->GetObjectType()->GetMethodByDecl(declaration), object->script);
}

void destroy(Object& object) {
    object.destroyed = true;
    object.rooted = false;
}

void beginWorld() {
    world::clearTimers();
    subsystems.clear();
    currentWorld = create("UWorld", nullptr, true);
    for (const auto& [name, candidate] : classes)
        if (candidate.isSubsystem) subsystems[name] = create(name, currentWorld, true);
    for (const auto& [name, subsystem] : subsystems) notify(subsystem, "void Initialize()");
}

void endWorld() {
    for (const auto& [name, subsystem] : subsystems) notify(subsystem, "void Deinitialize()");
    const asITypeInfo* component = classes.at("UActorComponent").type;
    for (Object* object : live)
        if ((object->rooted || object->script->GetObjectType()->DerivesFrom(component)) && world::contains(*object))
            destroy(*object);
    beginWorld();
}

asIScriptObject* scriptOf(const Object* object) { return object ? object->script : nullptr; }

// The collector does not look inside this.
struct WeakPointer {
    const Object* object = nullptr;

    explicit WeakPointer(asITypeInfo* /*type*/) {}
    asIScriptObject* get() const { return object && object->isValid() ? object->script : nullptr; }
    WeakPointer& set(void* const* handle) {
        object = world::find(*handle);
        return *this;
    }
};

vm::ValueType<WeakPointer> registerWeakPointer(const std::string& name) {
    vm::ValueType<WeakPointer> weak(name + "<T>", (name + "<class T>").c_str());
    weak.constructor("void f(int&in, const T&in if_handle_then_const)",
                     [](void* memory, asITypeInfo* type, void* const* handle) { (new (memory) WeakPointer(type))->set(handle); });
    weak.method(name + "<T>& opAssign(const T&in if_handle_then_const)",
                [](WeakPointer& self, void* const* handle) -> WeakPointer& { return self.set(handle); });
    weak.method("bool IsValid() const", [](const WeakPointer& self) { return self.get() != nullptr; });
    weak.method("bool IsStale() const", [](const WeakPointer& self) { return self.object && !self.get(); });
    weak.method("bool IsExplicitlyNull() const", [](const WeakPointer& self) { return self.object == nullptr; });
    return weak;
}

} // namespace

void world::load(const Program& program, asIScriptModule& module) {
    for (asUINT i = 0; i < module.GetObjectTypeCount(); ++i) {
        asITypeInfo* type = module.GetObjectTypeByIndex(i);
        if (program.isKind(type->GetName(), Type::Kind::Class)) classes[type->GetName()] = describe(program, type);
    }
    for (const File& file : program.files)
        for (const Macro& macro : file.source.macros)
            if (macro.marksFunction && !macro.owner.empty()) addUFunction(macro);
}

world::Context::Context(const Object* object) : outer(context) { context = object ? object : outer; }
world::Context::~Context() { context = outer; }

bool world::canReload(const Program& program) {
    const auto isStillThere = [&](const std::string& owner, const std::string& function) {
        const auto marks = [&](const Macro& macro) { return macro.owner == owner && lowercase(macro.name) == function; };
        const auto has = [&](const File& file) { return std::any_of(file.source.macros.begin(), file.source.macros.end(), marks); };
        return std::any_of(program.files.begin(), program.files.end(), has);
    };
    for (const auto& [name, described] : classes) {
        if (!program.isKind(name, Type::Kind::Class)) return false;
        for (const auto& [function, method] : described.ufunctions)
            if (!isStillThere(method->GetObjectType()->GetName(), function)) return false;
    }
    return true;
}

std::map<void*, asIScriptObject*> world::replaceScriptObjects() {
    std::map<void*, asIScriptObject*> replacements;
    for (Object* object : live) {
        auto entry = objects.extract(object->script);
        asIScriptObject* fresh = vm::call(classes.at(object->script->GetObjectType()->GetName()).factory);
        replacements[object->script] = fresh;
        entry.key() = object->script = fresh;
        objects.insert(std::move(entry));
    }
    return replacements;
}

void world::reset() {
    for (Object* object : live) object->collected = true;
    live.clear();
    for (auto& [name, described] : classes) described.created = 0;
    transientPackage = create("UPackage", nullptr, true);
    beginWorld();
}

Object* world::find(const void* script) {
    // A constructor may bind `this`. Its entry is filled in when the constructor returns.
    if (script && constructionDepth > 0 && objects.count(script) == 0)
        objects[script].script = static_cast<asIScriptObject*>(const_cast<void*>(script));
    const auto found = objects.find(script);
    return found == objects.end() ? nullptr : &found->second;
}

bool world::contains(const Object& object) {
    const Object* outermost = &object;
    while (outermost->outer) outermost = outermost->outer;
    return outermost == currentWorld;
}

asIScriptFunction* world::findUFunction(const Object* object, const Name& name) {
    if (!object) {
        vm::raise("Cannot bind '" + name.text + "' on a null object.");
        return nullptr;
    }
    const std::string className = object->script->GetObjectType()->GetName();
    const auto& ufunctions = classes.at(className).ufunctions;
    const auto found = ufunctions.find(name.key());
    if (found != ufunctions.end()) return found->second;
    vm::raise(className + " has no UFUNCTION named '" + name.text + "'.");
    return nullptr;
}

void registerObjects() {
    using std::string;
    registerWeakPointer("TWeakObjectPtrWithoutGet");
    registerWeakPointer("TWeakObjectPtr").method("T@+ Get() const", [](const WeakPointer& self) { return self.get(); });

    vm::ValueType<world::Context> scope("FAngelscriptGameThreadScopeWorldContext");
    scope.constructor("void f(const __Object@+)", [](void* memory, void* script) { new (memory) world::Context(world::find(script)); });

    vm::engine().SetDefaultNamespace("__Host");
    vm::bindFunction("__Object@+ Create(const FString&in, __Object@+, bool)", [](const string& name, void* outer, bool rooted) {
        return scriptOf(create(name, outer ? world::find(outer) : transientPackage, rooted));
    });
    vm::bindFunction("void Destroy(__Object@+)", [](void* script) {
        if (Object* object = world::find(script)) destroy(*object);
    });
    vm::bindFunction("bool IsValid(const __Object@+)", [](void* script) {
        const Object* object = world::find(script);
        return object && object->isValid();
    });
    vm::bindFunction("bool IsA(const __Object@+, const FString&in)", [](asIScriptObject* script, const string& name) {
        return classes.count(name) != 0 && script->GetObjectType()->DerivesFrom(classes.at(name).type);
    });
    vm::bindFunction("FString ClassOf(const __Object@+)",
                     [](asIScriptObject* script) { return string(script->GetObjectType()->GetName()); });
    vm::bindFunction("FString NameOf(const __Object@+)", [](void* script) {
        const Object* object = world::find(script);
        return object ? object->name : string("None");
    });
    vm::bindFunction("__Object@+ OuterOf(const __Object@+)", [](void* script) {
        const Object* object = world::find(script);
        return scriptOf(object ? object->outer : nullptr);
    });
    vm::bindFunction("__Object@+ Context()", [] { return scriptOf(context ? context : currentWorld); });
    vm::bindFunction("__Object@+ World()", [] { return scriptOf(currentWorld); });
    vm::bindFunction("__Object@+ TransientPackage()", [] { return scriptOf(transientPackage); });
    vm::bindFunction("__Object@+ FindSubsystem(const FString&in)", [](const string& name) {
        return scriptOf(subsystems.count(name) != 0 ? subsystems.at(name) : nullptr);
    });

    vm::engine().SetDefaultNamespace("System");
    vm::bindFunction("void CollectGarbage()", [] { world::collectGarbage(live); });

    vm::engine().SetDefaultNamespace("Test");
    vm::bindFunction("int LiveObjects()", [] { return static_cast<int>(live.size()); });
    vm::bindFunction("void EndWorld()", endWorld);
    vm::bindFunction("void ExpectThrows(int Count)", vm::expectExceptions);
    vm::engine().SetDefaultNamespace("");
}
