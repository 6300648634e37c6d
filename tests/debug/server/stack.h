// The call stack. The engine nests every call in one context, so the host's contexts are joined here.
#pragma once

#include "../../vm/host/vm.h"

struct Frame {
    asIScriptContext* context = nullptr;
    asUINT level = 0;
    asIScriptFunction* function = nullptr;
    const char* section = nullptr;
    int line = 0;

    bool isNative() const;
};

// Innermost first.
std::vector<Frame> allFrames();

// Those that a client is told of. `__generated` functions are left out, and so is what native code calls in itself.
std::vector<Frame> visibleFrames();
