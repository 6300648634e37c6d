// The members of the plugin that the glue uses. Each is public there, with this name and type.
#pragma once

#include "CoreMinimal.h"

#include <fstream>
#include <iterator>

#if __has_include("AngelscriptEngine.h")
#include "AngelscriptEngine.h"
#else
#include "AngelscriptManager.h"
#endif

struct MANAGER {
    struct FDiagnostic {
        FString Message;
        int32 Row;
        int32 Column;
        bool bIsError;
        bool bIsInfo;
    };
    struct FDiagnostics {
        TArray<FDiagnostic> Diagnostics;
    };
    TMap<FString, FDiagnostics> Diagnostics;

    static MANAGER& Get() {
        static MANAGER Instance;
        return Instance;
    }
    void ScriptCompileError(const FString& Absolute, const FDiagnostic& Diagnostic) {
        Diagnostics.FindOrAdd(Absolute).Diagnostics.Add(Diagnostic);
    }
};

struct FAngelscriptPreprocessor {
    struct FFile {
        FString AbsoluteFilename;
        FString RelativeFilename;
        FString RawCode;
    };
    TArray<FFile> Files;
    bool bIsPreprocessed = false;
    bool bHasError = false;

    // Like the plugin's, it does nothing once preprocessing has begun, and takes a missing file as empty.
    void AddFile(const FString& Relative, const FString& Absolute) {
        if (bIsPreprocessed) return;
        std::ifstream Stream(TCHAR_TO_UTF8(*Absolute));
        const std::string Text(std::istreambuf_iterator<char>(Stream), {});
        Files.Add({Absolute, Relative, UTF8_TO_TCHAR(Text)});
    }
};
