// Stands in for the engine's debug server, on the VM of the test host. It is linked with that host, and `--wrap=main`.
//
// It loads a folder of scripts, and prints `port N`. Then it serves that port, and takes commands from standard input:
//
//     listen      Accepts clients from now on.
//     reload      Compiles the folder again, as a hot reload during play does.
//     run NAME    Calls the global function `void NAME()`, or the test of that name in a fresh world.
//
// After each command it prints `done` and how that went. A command that comes during a pause waits for its end.
#include "../../vm/host/setup.h"
#include "../../vm/host/text.h"
#include "../../vm/host/world.h"
#include "debugger.h"
#include "network.h"
#include "scripts.h"

#include <cstdio>
#include <cstdlib>

namespace {

std::string reload() {
    const scripts::Outcome outcome = scripts::load();
    for (const Message& message : scripts::latestDiagnostics()) network::sendToAll(message);
    if (outcome == scripts::Outcome::Refused) return "refused";
    return outcome == scripts::Outcome::Loaded ? "ok" : "failed";
}

std::string run(const std::string& name) {
    const asIScriptModule* module = scripts::loaded();
    asIScriptFunction* function = module ? module->GetFunctionByName(name.c_str()) : nullptr;
    if (!function) return "no such function";
    if (function->GetParamCount() == 0) {
        vm::call(function);
    } else {
        world::reset();
        const asITypeInfo* unitTest = module->GetTypeInfoByName("FUnitTest");
        void* argument = vm::engine().CreateScriptObject(unitTest);
        vm::call(function, nullptr, argument);
        vm::engine().ReleaseScriptObject(argument, unitTest);
    }
    const std::string failure = vm::takeFailure();
    return failure.empty() ? "ok" : failure;
}

std::string perform(const std::string& command) {
    if (command == "reload") return reload();
    if (startsWith(command, "run ")) return run(command.substr(4));
    if (command != "listen") return "no such command";
    network::listen();
    return "ok";
}

int wrongCall() {
    std::fprintf(stderr, "usage: server --prelude FILE --scripts FOLDER --framing hazelight|port [--port N] [--database FILE.json]\n");
    return 2;
}

} // namespace

int serverMain(int argc, char** argv) asm("__wrap_main");

int serverMain(int argc, char** argv) {
    std::map<std::string, std::string> options{{"--prelude", ""}, {"--scripts", ""}, {"--framing", ""}, {"--port", "0"}, {"--database", ""}};
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc || options.count(argv[i]) == 0) return wrongCall();
        options[argv[i]] = argv[i + 1];
    }
    const std::string& framing = options["--framing"];
    const std::optional<std::string> database = options["--database"].empty() ? "{}" : readScript(options["--database"]);
    if (options["--prelude"].empty() || options["--scripts"].empty() || !database) return wrongCall();
    if (framing != "hazelight" && framing != "port") return wrongCall();

    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    scripts::setUp(options["--scripts"], options["--prelude"]);
    debugger::attach(*database);
    scripts::load();
    const int port = static_cast<int>(std::strtol(options["--port"].c_str(), nullptr, 10));
    std::printf("port %d\n", network::bind(port, framing == "port" ? network::Framing::Port : network::Framing::Hazelight));
    for (;;) {
        debugger::serve();
        while (const std::optional<std::string> command = network::nextCommand()) std::printf("done %s\n", perform(*command).c_str());
    }
}
