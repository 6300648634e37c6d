// Hot reload during play.
#include "world.h"

#include <cstring>

namespace {

using Replacements = std::map<void*, asIScriptObject*>;

std::string nameOf(int typeId) { return vm::engine().GetTypeDeclaration(typeId); }

void copy(Value from, Value to, const Replacements& replacements);

void copyFields(asIScriptObject& from, asIScriptObject& to, const Replacements& replacements) {
    for (asUINT old = 0; old < from.GetPropertyCount(); ++old)
        for (asUINT fresh = 0; fresh < to.GetPropertyCount(); ++fresh)
            if (std::strcmp(from.GetPropertyName(old), to.GetPropertyName(fresh)) == 0)
                copy({from.GetAddressOfProperty(old), from.GetPropertyTypeId(old)},
                     {to.GetAddressOfProperty(fresh), to.GetPropertyTypeId(fresh)}, replacements);
}

void copy(Value from, Value to, const Replacements& replacements) {
    if (nameOf(from.typeId) != nameOf(to.typeId)) return;
    const asITypeInfo* type = vm::engine().GetTypeInfoById(to.typeId);
    if (to.typeId & asTYPEID_OBJHANDLE) {
        const auto found = replacements.find(*static_cast<void**>(from.address));
        if (found == replacements.end()) return;
        found->second->AddRef();
        *static_cast<void**>(to.address) = found->second;
    } else if (to.typeId & asTYPEID_SCRIPTOBJECT) {
        copyFields(*static_cast<asIScriptObject*>(from.address), *static_cast<asIScriptObject*>(to.address), replacements);
    } else if ((to.typeId & asTYPEID_MASK_OBJECT) == 0) {
        std::memcpy(to.address, from.address, vm::engine().GetSizeOfPrimitiveType(to.typeId));
    } else if (std::strcmp(type->GetName(), "TArray") == 0) {
        const std::vector<Value> elements = partsOf(from);
        resizeArray(to, static_cast<int>(elements.size()));
        const std::vector<Value> fresh = partsOf(to);
        for (size_t i = 0; i < elements.size(); ++i) copy(elements[i], fresh[i], replacements);
    } else {
        vm::engine().AssignScriptObject(to.address, from.address, type);
    }
}

} // namespace

void world::reload(const Program& program, asIScriptModule& module) {
    load(program, module);
    const Replacements replacements = replaceScriptObjects();
    for (const auto& [old, fresh] : replacements) copyFields(*static_cast<asIScriptObject*>(old), *fresh, replacements);
}
