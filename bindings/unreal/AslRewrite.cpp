#include "AslRewrite.h"

#include "HAL/FileManager.h"
#include "Misc/ScopeLock.h"
#include "Preprocessor/AngelscriptPreprocessor.h"

#include "asl.h"

// Named, because a unity build would merge an anonymous namespace with those of other files.
namespace AslGlue
{
using FFile = FAngelscriptPreprocessor::FFile;

// The community port has renamed Hazelight's class, and its header.
#if __has_include("AngelscriptEngine.h") && !__has_include("AngelscriptManager.h")
using FManager = FAngelscriptEngine;
#else
using FManager = FAngelscriptManager;
#endif

struct FScript
{
	FString Root;
	FString Relative;

	bool operator==(const FScript& Other) const { return Root == Other.Root && Relative == Other.Relative; }
};

// A preprocessor lasts for one load. This lasts for the process, so that a hot reload reads only what changed.
struct FState
{
	FCriticalSection Lock;
	// By script root: the game and each plugin have their own.
	TMap<FString, AslProject*> Projects;
	// By absolute filename, the scripts that a change to it has made stale. They are never forgotten: after a failed
	// reload the engine tries only the changed file again, and by then the project sees no change in it.
	TMap<FString, TArray<FScript>> Dependents;
};

// With its final slash. Empty for a script that is not under a root on disk, which is rewritten on its own.
static FString RootOf(const FFile& File)
{
	if (!File.AbsoluteFilename.EndsWith(TEXT("/") + File.RelativeFilename))
		return FString();
	return File.AbsoluteFilename.LeftChop(File.RelativeFilename.Len());
}

static void Report(const FFile& File, uint32 Line, uint32 Column, bool bIsError, const FString& Text)
{
	FManager::FDiagnostic Diagnostic;
	Diagnostic.Row = static_cast<int32>(Line);
	Diagnostic.Column = static_cast<int32>(Column);
	Diagnostic.bIsError = bIsError;
	Diagnostic.bIsInfo = false;
	// The engine logs only the message, so that has to say where.
	Diagnostic.Message = TEXT("asl: ") + File.RelativeFilename + TEXT(":") + FString::FromInt(Diagnostic.Row) + TEXT(":")
		+ FString::FromInt(Diagnostic.Column) + TEXT(": ") + Text;
	FManager::Get().ScriptCompileError(File.AbsoluteFilename, Diagnostic);
}

// The engine clears a file's diagnostics only once it compiles it, so each failed save would add to the last.
static void ForgetReports(const FFile& File)
{
	if (auto* Known = FManager::Get().Diagnostics.Find(File.AbsoluteFilename))
	{
		Known->Diagnostics.RemoveAll(
			[](const FManager::FDiagnostic& Old) { return Old.Message.StartsWith(TEXT("asl: ")); });
	}
}

// A project that fails to open is not kept, so that the next load reads a mended asl.toml.
static bool OpenProject(FState& State, const FFile& File)
{
	const FString Root = RootOf(File);
	if (Root.IsEmpty() || State.Projects.Contains(Root) || !IFileManager::Get().DirectoryExists(*Root))
		return true;

	AslProject* Project = asl_project_open(TCHAR_TO_UTF8(*Root));
	if (const char* Failure = asl_project_failure(Project))
	{
		Report(File, 1, 1, true, UTF8_TO_TCHAR(Failure));
		asl_project_free(Project);
		return false;
	}
	State.Projects.Add(Root, Project);
	return true;
}

static void NoteStale(const char* Path, void* Stale)
{
	static_cast<TArray<FString>*>(Stale)->Add(UTF8_TO_TCHAR(Path));
}

// Every project is told, since a script of one root may copy a delegate that a lambda of another is bound to.
static void Refresh(FState& State, const FFile& File, TArray<FScript>& Dependents)
{
	const FString OwnRoot = RootOf(File);
	for (const auto& Project : State.Projects)
	{
		const FString& Path = Project.Key == OwnRoot ? File.RelativeFilename : File.AbsoluteFilename;
		TArray<FString> Stale;
		asl_project_refresh(Project.Value, TCHAR_TO_UTF8(*Path), NoteStale, &Stale);
		for (const FString& Relative : Stale)
			Dependents.AddUnique(FScript{Project.Key, Relative});
	}
}

static void RefreshAndAddDependents(FState& State, FAngelscriptPreprocessor& Preprocessor)
{
	TSet<FString> Loaded;
	for (const FFile& File : Preprocessor.Files)
		Loaded.Add(File.AbsoluteFilename);

	// By index, since AddFile moves the files.
	const int32 ChangedCount = Preprocessor.Files.Num();
	for (int32 Index = 0; Index < ChangedCount; ++Index)
	{
		const FFile& File = Preprocessor.Files[Index];
		TArray<FScript>& Dependents = State.Dependents.FindOrAdd(File.AbsoluteFilename);
		Refresh(State, File, Dependents);

		for (const FScript& Script : Dependents)
		{
			const FString Absolute = Script.Root + Script.Relative;
			if (Loaded.Contains(Absolute) || !IFileManager::Get().FileExists(*Absolute))
				continue;
			Loaded.Add(Absolute);
			// AddFile refuses once Preprocess has set this flag, though nothing has been processed yet.
			const TGuardValue<bool> AllowAdding(Preprocessor.bIsPreprocessed, false);
			Preprocessor.AddFile(Script.Relative, Absolute);
		}
	}
}

static bool Rewrite(FFile& File, const AslProject* Project)
{
	const FTCHARToUTF8 Source(*File.RawCode);
	AslResult* Result = asl_rewrite(TCHAR_TO_UTF8(*File.RelativeFilename), Source.Get(),
		static_cast<size_t>(Source.Length()), Project, ASL_TARGET_UNREAL);

	ForgetReports(File);
	for (size_t Index = 0; Index < asl_result_diagnostic_count(Result); ++Index)
	{
		const AslDiagnostic& Found = *asl_result_diagnostic(Result, Index);
		const FString Code = UTF8_TO_TCHAR(Found.code);
		const FString Message = UTF8_TO_TCHAR(Found.message);
		const FString Help = UTF8_TO_TCHAR(Found.help);
		Report(File, Found.line, Found.column, Found.is_error, Code + TEXT(": ") + Message + TEXT("; ") + Help);
	}
	if (const char* Failure = asl_result_failure(Result))
		Report(File, 1, 1, true, UTF8_TO_TCHAR(Failure));
	if (asl_result_is_changed(Result))
		File.RawCode = UTF8_TO_TCHAR(asl_result_text(Result, nullptr));

	const bool bSucceeded = asl_result_status(Result) == ASL_STATUS_OK;
	asl_result_free(Result);
	return bSucceeded;
}

static bool RewriteAll(FState& State, FAngelscriptPreprocessor& Preprocessor)
{
	for (const FFile& File : Preprocessor.Files)
		ForgetReports(File);
	for (const FFile& File : Preprocessor.Files)
	{
		if (!OpenProject(State, File))
			return false;
	}
	RefreshAndAddDependents(State, Preprocessor);

	bool bSucceeded = true;
	for (FFile& File : Preprocessor.Files)
		bSucceeded = Rewrite(File, State.Projects.FindRef(RootOf(File))) && bSucceeded;
	return bSucceeded;
}
} // namespace AslGlue

bool AslRewriteFiles(FAngelscriptPreprocessor& Preprocessor)
{
	// Never freed: the library may be unloaded before static destructors run.
	static AslGlue::FState* const State = new AslGlue::FState();
	const FScopeLock Locked(&State->Lock);

	const bool bSucceeded = AslGlue::RewriteAll(*State, Preprocessor);
	Preprocessor.bHasError = Preprocessor.bHasError || !bSucceeded;
	return bSucceeded;
}
