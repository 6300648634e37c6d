// Calls every function of the C interface, rightly and wrongly, in the current folder.
#include "../check.h"

#include "asl.h"

#include <cstring>
#include <memory>
#include <thread>
#include <vector>

namespace {

using Result = std::unique_ptr<AslResult, decltype(&asl_result_free)>;
using Project = std::unique_ptr<AslProject, decltype(&asl_project_free)>;
using Paths = std::vector<std::string>;

const char* const user = "void Use(ADoor Door) { Door.Opened.AddLambda([Angle = Door.Angle]() { Turn(Angle); }); }\n";
const char* const local = "void Wait(int N) { Later([N]() { Use(N); }); }\n";

std::string door(const std::string& type) { return "class ADoor : AActor { " + type + " Angle; }\n"; }

Project openProject(const char* root) { return {asl_project_open(root), asl_project_free}; }

Result rewrite(const char* path, const std::string& source, const AslProject* project = nullptr,
               uint32_t target = ASL_TARGET_DEFAULT) {
    return {asl_rewrite(path, source.data(), source.size(), project, target), asl_result_free};
}

std::string text(const Result& result) {
    size_t length = 0;
    const char* bytes = asl_result_text(result.get(), &length);
    CHECK(asl_result_status(result.get()) == ASL_STATUS_OK && !asl_result_failure(result.get()));
    CHECK(bytes && bytes[length] == '\0' && asl_result_text(result.get(), nullptr) == bytes);
    return {bytes, length};
}

bool failsWith(const Result& result, const char* reason) {
    size_t length = 1;
    return asl_result_status(result.get()) == ASL_STATUS_FAILURE && contains(asl_result_failure(result.get()), reason) &&
           !asl_result_text(result.get(), &length) && length == 0 && !asl_result_is_changed(result.get()) &&
           asl_result_diagnostic_count(result.get()) == 0 && !asl_result_diagnostic(result.get(), 0);
}

Paths refresh(const Project& project, const char* path) {
    Paths stale;
    const auto note = [](const char* found, void* list) { static_cast<Paths*>(list)->emplace_back(found); };
    CHECK(asl_project_refresh(project.get(), path, note, &stale));
    return stale;
}

void wrongCallsFail() {
    CHECK(failsWith({nullptr, asl_result_free}, "`result` is null"));
    CHECK(failsWith(rewrite(nullptr, local), "`path` is null"));
    CHECK(failsWith(rewrite("\xFF.as", local), "not UTF-8"));
    for (const char* path : {"", "/A.as", "\\A.as", "C:\\A.as"}) CHECK(failsWith(rewrite(path, local), "script root"));
    CHECK(failsWith(rewrite("A.as", local, nullptr, 3), "not a target"));
    CHECK(failsWith({asl_rewrite("A.as", nullptr, 1, nullptr, 0), asl_result_free}, "`source` is null"));
    CHECK(failsWith({asl_rewrite("A.as", local, SIZE_MAX, nullptr, 0), asl_result_free}, "`length`"));
    CHECK(text({asl_rewrite("A.as", nullptr, 0, nullptr, 0), asl_result_free}).empty());
    asl_result_free(nullptr);
    asl_project_free(nullptr);

    CHECK(contains(asl_project_failure(nullptr), "null") && !asl_project_refresh(nullptr, "A.as", nullptr, nullptr));
    save("Broken/asl.toml", "colour = 1\n");
    for (const char* root : {static_cast<const char*>(nullptr), "", "\xFF", "Missing", "Broken", "Broken/asl.toml"}) {
        const Project project = openProject(root);
        const char* reason = asl_project_failure(project.get());
        CHECK(reason && failsWith(rewrite("A.as", local, project.get()), reason));
        CHECK(!asl_project_refresh(project.get(), "A.as", nullptr, nullptr));
    }
    const Project project = openProject(".");
    CHECK(!asl_project_refresh(project.get(), nullptr, nullptr, nullptr));
    CHECK(!asl_project_refresh(project.get(), "\xFF.as", nullptr, nullptr));
}

void anyBytesAreASource() {
    std::string noise;
    for (int i = 0; i < 512; ++i) noise += static_cast<char>(i * 37);
    CHECK(text(rewrite("A.as", noise)) == noise && !asl_result_is_changed(rewrite("A.as", noise).get()));
    CHECK(contains(text(rewrite("A.as", std::string("// caf\xE9\n") + local)), "// caf\xE9\n"));

    const std::string whole = local;
    for (size_t at = 0; at < whole.size(); at += 3) {
        for (const std::string& source : {whole.substr(0, at), std::string(whole).insert(at, "\xFF\0", 2)}) {
            const Result result = rewrite("A.as", source);
            const bool hasText = asl_result_text(result.get(), nullptr) != nullptr;
            CHECK(asl_result_status(result.get()) == (hasText ? ASL_STATUS_OK : ASL_STATUS_ERRORS));
            CHECK(hasText || asl_result_diagnostic_count(result.get()) > 0);
        }
    }
}

void diagnosticsAreComplete() {
    const Result result = rewrite("A.as", "void F(int N)\n{\n/*é*/E.AddLambda([*N]() {});\n}\n");
    CHECK(asl_result_status(result.get()) == ASL_STATUS_ERRORS && !asl_result_failure(result.get()));
    CHECK(asl_result_diagnostic_count(result.get()) == 1 && !asl_result_diagnostic(result.get(), SIZE_MAX));
    const AslDiagnostic& found = *asl_result_diagnostic(result.get(), 0);
    CHECK(found.is_error && found.line == 3 && found.column == 19);
    CHECK(contains(found.code, "ASL") && std::strlen(found.message) > 0 && std::strlen(found.help) > 0);
}

void theTargetIsTheArgumentOrTheSetting() {
    const std::string unreal = text(rewrite("A.as", local, nullptr, ASL_TARGET_UNREAL));
    const std::string plain = text(rewrite("A.as", local, nullptr, ASL_TARGET_PLAIN));
    CHECK(contains(unreal, "UObject") && !contains(plain, "UObject") && plain != local);
    CHECK(text(rewrite("A.as", local)) == unreal);

    save("Plain/asl.toml", "target = \"plain\"\n");
    const Project project = openProject("Plain");
    CHECK(text(rewrite("A.as", local, project.get())) == plain);
    CHECK(text(rewrite("A.as", local, project.get(), ASL_TARGET_UNREAL)) == unreal);
    CHECK(text(rewrite("In\\A.as", local)) == text(rewrite("In/A.as", local)));
}

void aRefreshNamesWhatIsStale() {
    save("Game/Other.as", "class AOther {}\n");
    const Project project = openProject("Game");
    CHECK(asl_result_status(rewrite("In/Use.as", user, project.get()).get()) == ASL_STATUS_ERRORS);
    CHECK(asl_result_is_changed(rewrite("Alone.as", local, project.get()).get()));

    save("Game/Doors/Door.as", door("FVector"));
    CHECK(refresh(project, "Doors\\Door.as") == Paths{"In/Use.as"});
    CHECK(contains(text(rewrite("In/Use.as", user, project.get())), "FVector"));
    CHECK(refresh(project, "Doors/Door.as").empty() && refresh(project, "Never.as").empty());
    save("Game/Other.as", "class AAnother {}\n");
    CHECK(refresh(project, "Other.as").empty());

    save("Game/Doors/Door.as", door("FQuat"));
    const int before = checksPassed;
    const auto rewriteAgain = [](const char* path, void* opened) {
        CHECK(contains(text(rewrite(path, user, static_cast<AslProject*>(opened))), "FQuat"));
    };
    const bool refreshed = asl_project_refresh(project.get(), "Doors/Door.as", rewriteAgain, project.get());
    CHECK(refreshed && checksPassed > before);

    std::filesystem::remove("Game/Doors/Door.as");
    CHECK(asl_project_refresh(project.get(), "Doors/Door.as", nullptr, nullptr));
    CHECK(asl_result_status(rewrite("In/Use.as", user, project.get()).get()) == ASL_STATUS_ERRORS);
}

void aProjectReadsItsDeclarations() {
    save("Declared/as.predefined", door("FVector"));
    const Project project = openProject("Declared");
    CHECK(contains(text(rewrite("Use.as", user, project.get())), "FVector"));

    save("Declared/as.predefined", door("FQuat"));
    CHECK(refresh(project, "as.predefined") == Paths{"Use.as"});
    CHECK(contains(text(rewrite("Use.as", user, project.get())), "FQuat"));
}

void threadsShareAProject() {
    save("Shared/Door.as", door("FVector"));
    const std::string expected = text(rewrite("Use.as", user, openProject("Shared").get()));
    const Project project = openProject("Shared");
    const auto work = [&] {
        for (int round = 0; round < 10; ++round) {
            CHECK(text(rewrite("Use.as", user, project.get())) == expected);
            CHECK(refresh(project, "Door.as").empty());
        }
    };
    std::vector<std::thread> threads(16);
    for (std::thread& thread : threads) thread = std::thread(work);
    for (std::thread& thread : threads) thread.join();
}

} // namespace

int main() {
    std::printf("asl %s\n", asl_version());
    threadsShareAProject();
    wrongCallsFail();
    anyBytesAreASource();
    diagnosticsAreComplete();
    theTargetIsTheArgumentOrTheSetting();
    aRefreshNamesWhatIsStale();
    aProjectReadsItsDeclarations();
    return reportChecks();
}
