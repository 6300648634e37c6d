// The native value types: FString (a std::string), FName, TArray, TSet, TMap, TOptional and FRandomStream.
#pragma once

#include "vm.h"

struct Name {
    std::string text = "None";

    std::string key() const; // Names ignore case.
    bool operator==(const Name& other) const { return key() == other.key(); }
};

// A script value as the VM passes it: where it is, and its type. For a handle, `address` points to the handle.
struct Value {
    void* address;
    int typeId;
};

// The values directly inside a script object, a struct or a container. Anything else has none.
std::vector<Value> partsOf(Value whole);

void resizeArray(Value array, int count);

void registerStrings();
void registerContainers();
void registerRandomStream();
