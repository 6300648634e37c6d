// Adds lambdas to a host that uses CScriptBuilder. `embed ROOT SCRIPT` runs the script's `void main()`.
// docs/c.md has the commands that build it.
#include <angelscript.h>
#include <angelscript/scriptbuilder.h>
#include <angelscript/scriptstdstring.h>
#include <asl.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#ifdef AS_USE_NAMESPACE
using namespace AngelScript;
#endif

namespace {

struct Scripts {
    std::filesystem::path root;
    AslProject* project; // Lets a lambda use the types of other files.
};

// This and its use as the include callback are all that lambdas need. Sections are named by their path under the root.
int addScript(const char* include, const char* from, CScriptBuilder* builder, void* context) {
    const Scripts& scripts = *static_cast<Scripts*>(context);
    const std::string path = (std::filesystem::path(from).parent_path() / include).lexically_normal().generic_string();
    const auto report = [&](uint32_t line, uint32_t column, bool isError, const std::string& message) {
        builder->GetEngine()->WriteMessage(path.c_str(), static_cast<int>(line), static_cast<int>(column),
                                           isError ? asMSGTYPE_ERROR : asMSGTYPE_WARNING, message.c_str());
    };
    if (!std::filesystem::is_regular_file(scripts.root / path)) {
        report(0, 0, true, "there is no such file");
        return asERROR;
    }
    std::ifstream file(scripts.root / path, std::ios::binary);
    const std::string source(std::istreambuf_iterator<char>(file), {});

    AslResult* result = asl_rewrite(path.c_str(), source.data(), source.size(), scripts.project, ASL_TARGET_PLAIN);
    for (size_t i = 0; i < asl_result_diagnostic_count(result); ++i) {
        const AslDiagnostic& found = *asl_result_diagnostic(result, i);
        report(found.line, found.column, found.is_error, std::string(found.code) + ": " + found.message);
    }
    if (const char* failure = asl_result_failure(result)) report(0, 0, true, failure);

    size_t length = 0;
    const char* text = asl_result_text(result, &length);
    const int status = text ? builder->AddSectionFromMemory(path.c_str(), text, static_cast<unsigned>(length)) : asERROR;
    asl_result_free(result);
    return status;
}

void showMessage(const asSMessageInfo* message, void* /*unused*/) {
    const char* const kinds[] = {"error", "warning", "note"};
    std::fprintf(stderr, "%s:%d:%d: %s: %s\n", message->section, message->row, message->col, kinds[message->type],
                 message->message);
}

void print(const std::string& text) { std::puts(text.c_str()); }

bool run(asIScriptEngine& engine, Scripts& scripts, const char* script) {
    CScriptBuilder builder;
    builder.SetIncludeCallback(addScript, &scripts);
    if (builder.StartNewModule(&engine, "main") < 0) return false;
    if (addScript(script, "", &builder, &scripts) < 0 || builder.BuildModule() < 0) return false;

    asIScriptContext* context = engine.CreateContext();
    const bool finished = context->Prepare(builder.GetModule()->GetFunctionByDecl("void main()")) >= 0 &&
                          context->Execute() == asEXECUTION_FINISHED;
    if (context->GetState() == asEXECUTION_EXCEPTION) std::fprintf(stderr, "%s\n", context->GetExceptionString());
    context->Release();
    return finished;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: embed ROOT SCRIPT\n", stderr);
        return 2;
    }
    asIScriptEngine* engine = asCreateScriptEngine();
    engine->SetMessageCallback(asFUNCTION(showMessage), nullptr, asCALL_CDECL);
    RegisterStdString(engine);
    engine->RegisterGlobalFunction("void print(const string&in)", asFUNCTION(print), asCALL_CDECL);

    Scripts scripts{argv[1], asl_project_open(argv[1])};
    const bool succeeded = run(*engine, scripts, argv[2]);
    asl_project_free(scripts.project);
    engine->ShutDownAndRelease();
    return succeeded ? 0 : 1;
}
