#include "scripts.h"

#include "../../vm/host/compile.h"
#include "../../vm/host/setup.h"
#include "../../vm/host/text.h"
#include "../../vm/host/world.h"

#include <algorithm>
#include <filesystem>

namespace scripts {
namespace {

struct Diagnostic {
    std::string text;
    int line;
    int column;
    bool isError;
};

struct GeneratedFunction {
    std::string name;
    LineRange lines;
};

struct Script {
    std::string text;
    int lastLine = 0;
    std::vector<GeneratedFunction> generated;
};

std::string root;
std::string preludePath;
asIScriptModule* current = nullptr;
int buildCount = 0;
std::map<std::string, Script> running;                      // By path.
std::map<std::string, std::vector<Diagnostic>> diagnostics; // Likewise.

void note(const std::string& path, int row, int column, const std::string& message, bool isProblem) {
    diagnostics[path].push_back({message, row, column, isProblem});
}

std::map<std::string, Script> readFolder() {
    std::map<std::string, Script> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root))
        if (entry.path().extension() == ".as") found[entry.path()].text = readScript(entry.path()).value_or("");
    return found;
}

void addScript(Program& program, const std::string& path, Script& script) {
    const File& file = program.add(path, preprocess(path, script.text, engineFlags()), false);
    script.lastLine = 1 + static_cast<int>(std::count(script.text.begin(), script.text.end(), '\n'));
    for (const Function& function : file.functions) {
        if (!file.contains(function.attributes, "__generated")) continue;
        const LineRange lines{file.tokens[function.name].line, file.tokens[function.body.end - 1].line};
        script.generated.push_back({file.text(function.name), lines});
    }
}

asIScriptModule* build(Program& program, std::map<std::string, Script>& found) {
    forgetProblems();
    program.add(preludePath, preprocess(preludePath, readScript(preludePath).value_or(""), engineFlags()), true);
    for (auto& [path, script] : found) addScript(program, path, script);
    if (anyProblemLogged()) return nullptr;

    generateEngineCode(program, engineFlags());
    // The engine adds the code of events and subsystems after the last line of the file.
    for (File& file : program.files)
        if (file.isEngineSide && file.path != preludePath) file.lineOffset = found.at(file.path).lastLine;
    checkEngineRules(program);
    translateDialect(program);
    return compile(program, ("program " + std::to_string(++buildCount)).c_str());
}

Message diagnosticsOf(const std::string& path, const std::vector<Diagnostic>& list) {
    Message message(Kind::Diagnostics);
    message.text(path).count(list.size());
    for (const Diagnostic& item : list)
        message.text(item.text).number(item.line).number(item.column).flag(item.isError).flag(!item.isError);
    return message;
}

std::vector<asIScriptFunction*> allFunctions(const asIScriptModule& module) {
    std::vector<asIScriptFunction*> functions;
    functions.reserve(module.GetFunctionCount());
    for (asUINT i = 0; i < module.GetFunctionCount(); ++i) functions.push_back(module.GetFunctionByIndex(i));
    for (asUINT i = 0; i < module.GetObjectTypeCount(); ++i) {
        const asITypeInfo& type = *module.GetObjectTypeByIndex(i);
        for (asUINT m = 0; m < type.GetMethodCount(); ++m) functions.push_back(type.GetMethodByIndex(m, false));
        for (asUINT b = 0; b < type.GetBehaviourCount(); ++b) functions.push_back(type.GetBehaviourByIndex(b, nullptr));
    }
    return functions;
}

} // namespace

void setUp(const std::string& folder, const std::string& prelude) {
    root = std::filesystem::canonical(folder).string() + "/";
    preludePath = prelude;
    registerNatives();
    vm::setPreludePath(prelude);
    setLogListener(note);
}

Outcome load() {
    std::map<std::string, Script> found = readFolder();
    std::map<std::string, std::vector<Diagnostic>> cleared;
    for (const auto& [path, list] : diagnostics)
        if (!list.empty()) cleared[path] = {};
    for (const auto& [path, script] : found)
        if (running.count(path) == 0 || running.at(path).text != script.text) cleared[path] = {};
    diagnostics = cleared;

    Program program;
    asIScriptModule* module = build(program, found);
    if (!module) return Outcome::Failed;
    if (!current) {
        world::load(program, *module);
        world::reset();
    } else if (world::canReload(program)) {
        world::reload(program, *module);
    } else {
        return Outcome::Refused;
    }
    current = module;
    running = found;
    return Outcome::Loaded;
}

std::vector<Message> latestDiagnostics() {
    std::vector<Message> messages;
    messages.reserve(diagnostics.size());
    for (const auto& [path, list] : diagnostics) messages.push_back(diagnosticsOf(path, list));
    return messages;
}

std::vector<Message> currentDiagnostics() {
    std::vector<Message> messages;
    for (const auto& [path, list] : diagnostics)
        if (!list.empty()) messages.push_back(diagnosticsOf(path, list));
    return messages;
}

asIScriptModule* loaded() { return current; }

std::string moduleOf(const std::string& path) {
    return replaceAll(replaceAll(startsWith(path, root) ? path.substr(root.size()) : path, ".as", ""), "/", ".");
}

std::optional<std::string> findModule(const std::string& path, const std::string& name) {
    for (const std::string& wanted : {moduleOf(path), name})
        for (const auto& [section, script] : running)
            if (moduleOf(section) == wanted) return wanted;
    return std::nullopt;
}

int nextLineWithCode(const std::string& module, int line) {
    int best = -1;
    for (const asIScriptFunction* function : allFunctions(*current)) {
        const char* section = function->GetScriptSectionName();
        const int found = function->FindNextLineWithCode(line);
        if (!section || found < line || moduleOf(section) != module) continue;
        if (best == -1 || found < best) best = found;
    }
    return best;
}

bool isNative(const char* section) { return section == nullptr || section == preludePath; }

bool isGenerated(const asIScriptFunction& function, const std::string& section, int line) {
    const auto script = running.find(section);
    if (script == running.end()) return false;
    if (line > script->second.lastLine) return true;
    const auto isIt = [&](const GeneratedFunction& generated) {
        return generated.name == function.GetName() && generated.lines.first <= line && line <= generated.lines.last;
    };
    return std::any_of(script->second.generated.begin(), script->second.generated.end(), isIt);
}

} // namespace scripts
