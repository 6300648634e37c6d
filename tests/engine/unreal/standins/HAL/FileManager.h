#pragma once

#include "CoreMinimal.h"

struct IFileManager {
    static IFileManager& Get() {
        static IFileManager Instance;
        return Instance;
    }
    bool FileExists(const TCHAR* Path) { return std::filesystem::is_regular_file(Path); }
    bool DirectoryExists(const TCHAR* Path) { return std::filesystem::is_directory(Path); }
};
