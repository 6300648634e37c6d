// Variables by path, such as `1:%local%.Doors[Index].Angle`. The number is that of a visible frame.
#pragma once

#include "wire.h"

// The members of what the path names, or of the scope `%local%`, `%this%` or `%module%`.
Message listVariables(const std::string& path, int adapterVersion);

// What the path names. Its value is empty if there is no such thing.
Message evaluate(const std::string& path, int frame, int adapterVersion);
