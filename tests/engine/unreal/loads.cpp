// Drives the glue through first loads and hot reloads, in the current folder.
#include "../check.h"

#include "AslRewrite.h"
#include "Preprocessor/AngelscriptPreprocessor.h"

namespace {

const char* const user = "void Use(ADoor Door) { Door.Opened.AddLambda([Angle = Door.Angle]() { Turn(Angle); }); }\n";

std::string door(const std::string& type) { return "class ADoor : AActor { " + type + " Angle; }\n"; }

FString absolute(const std::string& path) { return UTF8_TO_TCHAR(std::filesystem::absolute(path).string()); }

TArray<MANAGER::FDiagnostic>& diagnostics(const std::string& path) {
    return MANAGER::Get().Diagnostics.FindOrAdd(absolute(path)).Diagnostics;
}

std::string firstMessage(const std::string& path) { return TCHAR_TO_UTF8(*diagnostics(path)[0].Message); }

// The script root of a path is its `Script` folder, or else its first folder.
std::string underRoot(const std::string& path) {
    const size_t script = path.find("/Script/");
    return path.substr(script == std::string::npos ? path.find('/') + 1 : script + sizeof "/Script/" - 1);
}

// One run of the preprocessor.
struct Load {
    FAngelscriptPreprocessor preprocessor;
    bool succeeded = false;

    Load(std::initializer_list<std::string> paths) {
        for (const std::string& path : paths)
            preprocessor.AddFile(UTF8_TO_TCHAR(underRoot(path)), absolute(path));
        preprocessor.bIsPreprocessed = true;
        succeeded = AslRewriteFiles(preprocessor);
        CHECK(preprocessor.bIsPreprocessed && preprocessor.bHasError != succeeded);
    }

    int fileCount() const { return preprocessor.Files.Num(); }
    std::string code(int index) { return TCHAR_TO_UTF8(*preprocessor.Files[index].RawCode); }
};

void eachRootHasItsOwnTypes() {
    save("Game/Door.as", door("FVector"));
    save("Game/Café/Use.as", std::string("// é 🚪\n") + user);
    save("Plugin/Door.as", door("FRotator"));
    save("Plugin/Use.as", user);
    save("Plugin/asl.toml", "target = \"plain\"\n");
    Load load{"Game/Door.as", "Game/Café/Use.as", "Plugin/Door.as", "Plugin/Use.as"};
    CHECK(load.succeeded && load.fileCount() == 4);
    CHECK(load.code(0) == door("FVector"));
    CHECK(contains(load.code(1), "// é 🚪\n") && contains(load.code(1), "FVector"));
    CHECK(contains(load.code(3), "FRotator") && contains(load.code(3), "AddUFunction"));
}

void aReloadTakesStaleScriptsAlong() {
    save("Game/Door.as", "// Only a comment is new.\n" + door("FVector"));
    CHECK(Load{"Game/Door.as"}.fileCount() == 1);

    save("Game/Door.as", door("FQuat"));
    Load changed{"Game/Door.as"};
    CHECK(changed.succeeded && changed.fileCount() == 2 && contains(changed.code(1), "FQuat"));
    CHECK(changed.preprocessor.Files[1].AbsoluteFilename == absolute("Game/Café/Use.as"));

    // The engine's second try, after that reload failed for a reason of its own.
    CHECK(Load{"Game/Door.as"}.fileCount() == 2);
    CHECK((Load{"Game/Door.as", "Game/Café/Use.as"}.fileCount() == 2));

    std::filesystem::remove("Game/Door.as");
    CHECK(!Load{"Game/Door.as"}.succeeded && diagnostics("Game/Café/Use.as").Num() == 1);
    std::filesystem::remove("Game/Café/Use.as");
    Load removed{"Game/Door.as"};
    CHECK(removed.succeeded && removed.fileCount() == 1);
}

void aSaveInOneRootRewritesTheStaleScriptsOfAnother() {
    const std::string giver = "Quest/Plugins/Quests/Script/Giver.as", journal = "Quest/Script/Journal.as";
    save("Quest/Quest.uproject", "{}");
    save("Quest/Plugins/Quests/Quests.uplugin", "{}");
    save(giver, "delegate void FReward();\n"
                "class AGiver : AActor { FReward Reward; void Offer(int Gold) { Reward.BindLambda([Gold] { Pay(Gold); }); } }\n");
    save(journal, "void Accept(AGiver Giver) { Giver.Reward.Execute(); }\n");
    const std::string freed = Load{giver, journal}.code(0);
    CHECK(Load{journal}.fileCount() == 1);

    save(journal, "void Accept(AGiver Giver) { Keep(Giver.Reward); }\n");
    Load copied{journal};
    CHECK(copied.succeeded && copied.fileCount() == 2 && copied.code(1) != freed);
    CHECK(copied.preprocessor.Files[1].AbsoluteFilename == absolute(giver));
    CHECK(copied.preprocessor.Files[1].RelativeFilename == TEXT("Giver.as"));

    std::filesystem::remove(journal);
    CHECK(Load{journal}.code(1) == freed);
}

void errorsFailTheLoadAndDoNotPileUp() {
    const std::string bad = "void F(int Count)\n{\n    Event.AddLambda([*Count]() {});\n}\n";
    save("Game/Bad.as", bad);
    save("Game/Worse.as", bad);
    for (int attempt = 0; attempt < 2; ++attempt) {
        Load load{"Game/Bad.as", "Game/Worse.as"};
        CHECK(!load.succeeded && load.code(0) == bad);
        CHECK(diagnostics("Game/Bad.as").Num() == 1 && diagnostics("Game/Worse.as").Num() == 1);
    }
    const MANAGER::FDiagnostic error = diagnostics("Game/Bad.as")[0];
    CHECK(error.bIsError && !error.bIsInfo && error.Row == 3 && error.Column == 22);
    CHECK(contains(firstMessage("Game/Bad.as"), "asl: Bad.as:3:22: ASL"));

    diagnostics("Game/Bad.as").Add({TEXT("The engine's own."), 1, 1, true, false});
    save("Game/Bad.as", "void F() {}\n");
    CHECK(Load{"Game/Bad.as"}.succeeded && diagnostics("Game/Bad.as").Num() == 1);
    CHECK(firstMessage("Game/Bad.as") == "The engine's own.");
}

void warningsDoNotFailIt() {
    save("Game/Warn.as", "class AGate : AActor\n{\n    void F() { Event.AddLambda([]() { Super::F(); }); }\n}\n");
    Load load{"Game/Warn.as"};
    CHECK(load.succeeded && contains(load.code(0), "AddUFunction") && diagnostics("Game/Warn.as").Num() == 1);
    CHECK(!diagnostics("Game/Warn.as")[0].bIsError && diagnostics("Game/Warn.as")[0].Row == 3);
}

void badSettingsAreReadAgain() {
    save("Other/asl.toml", "colour = 1\n");
    save("Other/A.as", "void F() {}\n");
    CHECK(!Load{"Other/A.as"}.succeeded && contains(firstMessage("Other/A.as"), "asl.toml"));
    save("Other/asl.toml", "");
    CHECK(Load{"Other/A.as"}.succeeded && diagnostics("Other/A.as").Num() == 0);
}

// The plugin's own tests hand the preprocessor such files.
void aScriptNeedsNoRoot() {
    FAngelscriptPreprocessor preprocessor;
    const FString code = TEXT("class AGate : AActor { void F() { Event.AddLambda([]() {}); } }");
    preprocessor.Files.Add({TEXT("Unrelated.as"), TEXT("Memory.as"), code});
    preprocessor.Files.Add({absolute("Nowhere/Gone.as"), TEXT("Gone.as"), code});
    CHECK(AslRewriteFiles(preprocessor));
    for (const auto& file : preprocessor.Files) CHECK(contains(TCHAR_TO_UTF8(*file.RawCode), "AddUFunction"));

    preprocessor.Files.Add({absolute("Nameless.as"), TEXT(""), code});
    CHECK(!AslRewriteFiles(preprocessor) && contains(firstMessage("Nameless.as"), "`path`"));
}

} // namespace

int main() {
    eachRootHasItsOwnTypes();
    aReloadTakesStaleScriptsAlong();
    aSaveInOneRootRewritesTheStaleScriptsOfAnother();
    errorsFailTheLoadAndDoNotPileUp();
    warningsDoNotFailIt();
    badSettingsAreReadAgain();
    aScriptNeedsNoRoot();
    return reportChecks();
}
