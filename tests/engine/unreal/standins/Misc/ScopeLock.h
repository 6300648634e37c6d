#pragma once

#include "CoreMinimal.h"

class FScopeLock {
public:
    explicit FScopeLock(FCriticalSection* Section) : Guard(*Section) {}

private:
    std::lock_guard<FCriticalSection> Guard;
};
