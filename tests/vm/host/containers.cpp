// TArray, TSet, TMap and TOptional, with value semantics.
#include "text.h"
#include "values.h"

#include <algorithm>
#include <cstring>
#include <memory>

namespace {

bool isHandle(int typeId) { return (typeId & asTYPEID_OBJHANDLE) != 0; }
bool isObject(int typeId) { return (typeId & asTYPEID_MASK_OBJECT) != 0 && !isHandle(typeId); }

bool equal(int typeId, void* left, void* right) {
    if (isHandle(typeId)) return *static_cast<void**>(left) == *static_cast<void**>(right);
    if (!isObject(typeId)) return std::memcmp(left, right, vm::engine().GetSizeOfPrimitiveType(typeId)) == 0;

    const std::string_view type = vm::engine().GetTypeInfoById(typeId)->GetName();
    if (type == "FString") return *static_cast<std::string*>(left) == *static_cast<std::string*>(right);
    if (type == "FName") return *static_cast<Name*>(left) == *static_cast<Name*>(right);
    if (startsWith(type, "TWeakObjectPtr")) return *static_cast<void**>(left) == *static_cast<void**>(right);

    const std::vector<Value> lefts = partsOf({left, typeId});
    const std::vector<Value> rights = partsOf({right, typeId});
    if (lefts.size() != rights.size()) return false;
    for (size_t i = 0; i < lefts.size(); ++i)
        if (!equal(lefts[i].typeId, lefts[i].address, rights[i].address)) return false;
    return true;
}

// Exchanges two values in place, so that a reference to either one sees the change.
void swapContents(int typeId, void* left, void* right) {
    size_t size = sizeof(void*);
    if (isObject(typeId)) {
        const asITypeInfo& type = *vm::engine().GetTypeInfoById(typeId);
        const std::string_view name = type.GetName();
        if (name == "FString") return std::swap(*static_cast<std::string*>(left), *static_cast<std::string*>(right));
        if (name == "FName") return std::swap(*static_cast<Name*>(left), *static_cast<Name*>(right));
        if (typeId & asTYPEID_SCRIPTOBJECT) {
            const std::vector<Value> lefts = partsOf({left, typeId});
            const std::vector<Value> rights = partsOf({right, typeId});
            for (size_t i = 0; i < lefts.size(); ++i) swapContents(lefts[i].typeId, lefts[i].address, rights[i].address);
            return;
        }
        size = type.GetSize(); // No other native type points into itself.
    } else if (!isHandle(typeId)) {
        size = vm::engine().GetSizeOfPrimitiveType(typeId);
    }
    std::swap_ranges(static_cast<char*>(left), static_cast<char*>(left) + size, static_cast<char*>(right));
}

// A list of script values of one type. It owns its objects, and a reference for each handle.
class Elements {
public:
    explicit Elements(int typeId) : typeId(typeId), type(vm::engine().GetTypeInfoById(typeId)) {}
    Elements(const Elements& other) : typeId(other.typeId), type(other.type) {
        for (int i = 0; i < other.count(); ++i) add(other.at(i));
    }
    Elements& operator=(Elements other) {
        slots.swap(other.slots);
        return *this;
    }
    ~Elements() { resize(0); }

    int elementType() const { return typeId; }
    int count() const { return static_cast<int>(slots.size()); }
    bool has(int index) const { return index >= 0 && index < count(); }

    void* at(int index) const {
        if (!checkIndex(index)) return nullptr;
        return isObject(typeId) ? slots[index].pointer : &slots[index];
    }

    int find(void* value) const {
        for (int i = 0; i < count(); ++i)
            if (equal(typeId, at(i), value)) return i;
        return -1;
    }

    // Adds a copy of `value`, or for null the type's default.
    void add(void* value) {
        Slot slot{};
        if (isObject(typeId)) {
            slot.pointer = value ? vm::engine().CreateScriptObjectCopy(value, type) : vm::engine().CreateScriptObject(type);
        } else if (value && isHandle(typeId)) {
            slot.pointer = *static_cast<void**>(value);
            vm::engine().AddRefScriptObject(slot.pointer, type);
        } else if (value) {
            std::memcpy(&slot, value, vm::engine().GetSizeOfPrimitiveType(typeId));
        }
        slots.push_back(slot);
    }

    // As in an array of the engine, other values move into the gap, and a reference to an element stays at its index.
    void removeAt(int index, bool fillWithLast = false) {
        if (!checkIndex(index)) return;
        const int last = count() - 1;
        if (fillWithLast) swap(index, last);
        else for (int i = index; i < last; ++i) swap(i, i + 1);
        erase(last);
    }

    // As in a map of the engine, a reference to any other element follows its value.
    void erase(int index) {
        const Slot removed = slots[index];
        slots.erase(slots.begin() + index);
        if (isHandle(typeId) || isObject(typeId)) vm::engine().ReleaseScriptObject(removed.pointer, type);
    }

    void swap(int first, int second) {
        if (!checkIndex(first) || !checkIndex(second) || first == second) return;
        if (isObject(typeId)) swapContents(typeId, at(first), at(second));
        else std::swap(slots[first], slots[second]);
    }

    void resize(int wanted) {
        while (count() < wanted) add(nullptr);
        while (count() > wanted && count() > 0) removeAt(count() - 1);
    }

    void listInto(std::vector<Value>& values) const {
        for (int i = 0; i < count(); ++i) values.push_back({at(i), typeId});
    }

private:
    union Slot {
        asQWORD primitive;
        void* pointer;
    };

    int typeId;
    asITypeInfo* type;
    mutable std::vector<Slot> slots; // The VM enforces const itself, and wants plain addresses.

    bool checkIndex(int index) const {
        if (!has(index)) vm::raise("Index out of bounds.");
        return has(index);
    }
};

// Iterators share the elements, which lets one outlive a temporary array and shows when one is at work.
struct Array {
    std::shared_ptr<Elements> elements;

    explicit Array(asITypeInfo* type) : elements(std::make_shared<Elements>(type->GetSubTypeId())) {}
    Array(const Array& other) : elements(std::make_shared<Elements>(*other.elements)) {}
    Array& operator=(const Array& other) {
        if (this != &other) change() = *other.elements;
        return *this;
    }

    Elements& change() const {
        if (elements.use_count() > 1) vm::raise("The container was changed during a range-for over it.");
        return *elements;
    }
};

struct Iterator {
    std::shared_ptr<Elements> elements;
    int next = 0;

    explicit Iterator(asITypeInfo* /*type*/) {}
    explicit Iterator(const Array& array) : elements(array.elements) {}
};

struct Map {
    Elements keys;
    Elements values;

    explicit Map(asITypeInfo* type) : keys(type->GetSubTypeId(0)), values(type->GetSubTypeId(1)) {}
    Map(const Map& other) = default;

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the engine, too, loses a map that is assigned to itself.
    Map& operator=(const Map& other) {
        keys.resize(0);
        values.resize(0);
        keys = other.keys;
        values = other.values;
        return *this;
    }

    bool remove(void* key) {
        const int index = keys.find(key);
        if (index < 0) return false;
        keys.erase(index);
        values.erase(index);
        return true;
    }
};

// As in the engine, it points into its map, and each element of a range-for is the iterator itself.
struct MapIterator {
    const Elements* keys = nullptr;
    const Elements* values = nullptr;
    int index = -1;

    explicit MapIterator(asITypeInfo* /*type*/) {}
    explicit MapIterator(const Map& map) : keys(&map.keys), values(&map.values) {}
};

template <bool All, bool Swap> int removeMatches(Array& self, void* value) {
    Elements& elements = self.change();
    Elements wanted(elements.elementType()); // A copy, since `value` may be one of the elements.
    wanted.add(value);
    int removed = 0;
    for (int at = elements.find(wanted.at(0)); at >= 0 && (All || removed == 0); at = elements.find(wanted.at(0))) {
        elements.removeAt(at, Swap);
        ++removed;
    }
    return removed;
}

void registerArrayIterator(const std::string& name, const std::string& element) {
    vm::ValueType<Iterator> iterator(name + "<T>", (name + "<class T>").c_str());
    iterator.method("bool get_CanProceed() const property",
                    [](const Iterator& self) { return self.elements && self.elements->has(self.next); });
    iterator.method(element + " Proceed()", [](Iterator& self) { return self.elements->at(self.next++); });
}

void registerArray() {
    registerArrayIterator("TArrayIterator", "T&");
    registerArrayIterator("TArrayConstIterator", "const T&");

    // Taking handles to const objects is the fork's loophole: what goes in const comes out mutable.
    const std::string item = "(const T&in if_handle_then_const)";
    const auto at = [](const Array& self, int index) { return self.elements->at(index); };
    const auto last = [](const Array& self) { return self.elements->at(self.elements->count() - 1); };
    const auto iterate = [](const Array& self) { return Iterator(self); };
    const auto clear = [](Array& self) { self.change().resize(0); };

    vm::ValueType<Array> array("TArray<T>", "TArray<class T>");
    array.method("T& opIndex(int)", at);
    array.method("const T& opIndex(int) const", at);
    array.method("T& Last()", last);
    array.method("const T& Last() const", last);
    array.method("int Num() const", [](const Array& self) { return self.elements->count(); });
    array.method("bool IsEmpty() const", [](const Array& self) { return self.elements->count() == 0; });
    array.method("bool IsValidIndex(int) const", [](const Array& self, int index) { return self.elements->has(index); });
    array.method("int FindIndex" + item + " const", [](const Array& self, void* value) { return self.elements->find(value); });
    array.method("bool Contains" + item + " const",
                 [](const Array& self, void* value) { return self.elements->find(value) >= 0; });
    array.method("TArrayIterator<T> Iterator()", iterate);
    array.method("TArrayConstIterator<T> Iterator() const", iterate);

    array.method("void Add" + item, [](Array& self, void* value) { self.change().add(value); });
    array.method("bool AddUnique" + item, [](Array& self, void* value) {
        const bool isNew = self.elements->find(value) < 0;
        if (isNew) self.change().add(value);
        return isNew;
    });
    array.method("int Remove" + item, removeMatches<true, false>);
    array.method("int RemoveSwap" + item, removeMatches<true, true>);
    array.method("int RemoveSingle" + item, removeMatches<false, false>);
    array.method("int RemoveSingleSwap" + item, removeMatches<false, true>);
    array.method("void RemoveAt(int)", [](Array& self, int index) { self.change().removeAt(index); });
    array.method("void RemoveAtSwap(int)", [](Array& self, int index) { self.change().removeAt(index, true); });
    array.method("void SetNum(int)", [](Array& self, int count) { self.change().resize(count); });
    array.method("void Swap(int, int)", [](Array& self, int first, int second) { self.change().swap(first, second); });
    array.method("void Reserve(int)", [](Array& self, int /*count*/) { self.change(); });
    array.method("void Empty()", clear);
    array.method("void Reset()", clear);
}

// It is an array in which no element repeats.
void registerSet() {
    registerArrayIterator("TSetIterator", "const T&");
    registerArrayIterator("TSetConstIterator", "const T&");

    const std::string item = "(const T&in if_handle_then_const)";
    const auto iterate = [](const Array& self) { return Iterator(self); };

    vm::ValueType<Array> set("TSet<T>", "TSet<class T>");
    set.method("TSetIterator<T> Iterator()", iterate);
    set.method("TSetConstIterator<T> Iterator() const", iterate);
    set.method("int Num() const", [](const Array& self) { return self.elements->count(); });
    set.method("bool IsEmpty() const", [](const Array& self) { return self.elements->count() == 0; });
    set.method("bool Contains" + item + " const", [](const Array& self, void* value) { return self.elements->find(value) >= 0; });
    set.method("void Empty()", [](Array& self) { self.change().resize(0); });
    set.method("void Add" + item, [](Array& self, void* value) {
        if (self.elements->find(value) < 0) self.change().add(value);
    });
    set.method("bool Remove" + item, [](Array& self, void* value) {
        const int index = self.elements->find(value);
        if (index >= 0) self.change().erase(index);
        return index >= 0;
    });
}

void setOptional(Array& self, void* added) {
    self.elements->add(added);
    if (self.elements->count() > 1) self.elements->removeAt(0);
}

// It is an array of one element at most.
void registerOptional() {
    const auto value = [](const Array& self) { return self.elements->at(0); };

    vm::ValueType<Array> optional("TOptional<T>", "TOptional<class T>");
    // This constructor is the implicit conversion from `T`. The fork does not apply it to a primitive argument.
    optional.constructor("void f(int&in, const T&in if_handle_then_const)",
                         [](void* memory, asITypeInfo* type, void* added) { (new (memory) Array(type))->elements->add(added); });
    optional.method("TOptional<T>& opAssign(const T&in if_handle_then_const)", [](Array& self, void* added) -> Array& {
        setOptional(self, added);
        return self;
    });
    optional.method("bool IsSet() const", [](const Array& self) { return self.elements->count() != 0; });
    optional.method("T& GetValue()", value);
    optional.method("const T& GetValue() const", value);
    optional.method("void Set(const T&in if_handle_then_const)", setOptional);
    optional.method("void Reset()", [](Array& self) { self.elements->resize(0); });
}

void registerMapIterator(const std::string& name, const std::string& value) {
    vm::ValueType<MapIterator> iterator(name + "<K, V>", (name + "<class K, class V>").c_str());
    iterator.method("bool get_CanProceed() const property",
                    [](const MapIterator& self) { return self.keys && self.keys->has(self.index + 1); });
    iterator.method(name + "<K, V>& Proceed()", [](MapIterator& self) {
        ++self.index;
        return static_cast<void*>(&self);
    });
    iterator.method("const K& get_Key() const property",
                    [](const MapIterator& self) { return self.keys->at(self.index); });
    iterator.method(value + " get_Value() const property",
                    [](const MapIterator& self) { return self.values->at(self.index); });
    if (value != "V&") return;
    iterator.method("void set_Value(const V&in) const property", [](const MapIterator& self, void* assigned) {
        Elements copy(self.values->elementType());
        copy.add(assigned);
        swapContents(copy.elementType(), self.values->at(self.index), copy.at(0));
    });
}

void registerMap() {
    registerMapIterator("TMapIterator", "V&");
    registerMapIterator("TMapConstIterator", "const V&");

    const std::string key = "(const K&in if_handle_then_const";
    const auto at = [](const Map& self, void* wanted) { return self.values.at(self.keys.find(wanted)); };
    const auto iterate = [](const Map& self) { return MapIterator(self); };

    vm::ValueType<Map> map("TMap<K, V>", "TMap<class K, class V>");
    map.method("TMapIterator<K, V> Iterator()", iterate);
    map.method("TMapConstIterator<K, V> Iterator() const", iterate);
    map.method("V& opIndex" + key + ")", at);
    map.method("const V& opIndex" + key + ") const", at);
    map.method("int Num() const", [](const Map& self) { return self.keys.count(); });
    map.method("bool Contains" + key + ") const", [](const Map& self, void* wanted) { return self.keys.find(wanted) >= 0; });
    map.method("bool Remove" + key + ")", [](Map& self, void* wanted) { return self.remove(wanted); });
    map.method("void Add" + key + ", const V&in if_handle_then_const)", [](Map& self, void* added, void* value) {
        const bool replaces = self.keys.find(added) >= 0;
        self.keys.add(added);
        self.values.add(value);
        if (replaces) self.remove(self.keys.at(self.keys.count() - 1));
    });
}

} // namespace

std::vector<Value> partsOf(Value whole) {
    std::vector<Value> parts;
    if (!isObject(whole.typeId) || !whole.address) return parts;

    if (whole.typeId & asTYPEID_SCRIPTOBJECT) {
        auto& object = *static_cast<asIScriptObject*>(whole.address);
        for (asUINT i = 0; i < object.GetPropertyCount(); ++i)
            parts.push_back({object.GetAddressOfProperty(i), object.GetPropertyTypeId(i)});
        return parts;
    }
    const std::string_view type = vm::engine().GetTypeInfoById(whole.typeId)->GetName();
    if (type == "TArray" || type == "TSet" || type == "TOptional") static_cast<Array*>(whole.address)->elements->listInto(parts);
    if (type == "TMap") {
        static_cast<Map*>(whole.address)->keys.listInto(parts);
        static_cast<Map*>(whole.address)->values.listInto(parts);
    }
    return parts;
}

void resizeArray(Value array, int count) { static_cast<Array*>(array.address)->elements->resize(count); }

void registerContainers() {
    registerArray();
    registerSet();
    registerOptional();
    registerMap();
}
