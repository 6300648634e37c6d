// Mark and sweep. Neither local variables nor running objects are roots, just as in Unreal.
#include "world.h"

#include <algorithm>
#include <unordered_set>

namespace {

class Marker {
public:
    void markFrom(Object* root) {
        reach(root);
        while (!pending.empty()) {
            const Object* object = pending.back();
            pending.pop_back();
            reach(object->outer);
            trace({object->script, object->script->GetTypeId()});
        }
    }

    bool isMarked(const Object* object) const { return marked.count(object) != 0; }

private:
    std::unordered_set<const Object*> marked;
    std::vector<const Object*> pending; // Not recursion, since a chain of objects can be long.

    void reach(const Object* object) {
        if (object && !object->collected && marked.insert(object).second) pending.push_back(object);
    }

    void trace(Value value) {
        if ((value.typeId & asTYPEID_OBJHANDLE) == 0) {
            for (const Value& part : partsOf(value)) trace(part);
            return;
        }
        void*& handle = *static_cast<void**>(value.address);
        const Object* object = world::find(handle);
        if (object && object->destroyed) {
            handle = nullptr;
            object->script->Release();
        } else {
            reach(object);
        }
    }
};

} // namespace

void world::collectGarbage(std::vector<Object*>& live) {
    Marker marker;
    for (Object* object : live)
        if (object->rooted) marker.markFrom(object);

    for (Object* object : live) object->collected = !marker.isMarked(object);
    live.erase(std::remove_if(live.begin(), live.end(), [](const Object* object) { return object->collected; }), live.end());
}
