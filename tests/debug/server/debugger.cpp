#include "debugger.h"

#include "../../vm/host/text.h"
#include "network.h"
#include "scripts.h"
#include "stack.h"
#include "variables.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>
#include <utility>

namespace debugger {
namespace {

constexpr int serverVersion = 2;
constexpr int secondsBetweenPings = 5;

// Functions that are running, outermost first.
using Calls = std::vector<const asIScriptFunction*>;

// A stop at the next line, unless that line is in something that `caller` has called.
struct Step {
    const asIScriptFunction* caller = nullptr;
    size_t callerIndex = 0;

    bool skips(const Calls& calls) const { return callerIndex + 1 < calls.size() && calls[callerIndex] == caller; }
};

std::string types;
int adapterVersion = 0; // The engine has one for all its clients.
std::set<Client> debugging;
std::vector<Client> awaitingStack;
std::time_t nextPing = 0;

bool isDebugging = false;
bool isPaused = false;
std::optional<Step> step;
std::map<std::string, std::set<int>> breakpoints; // By module. A reload leaves them as they are.
std::pair<std::string, int> lastBreak;            // A line with several statements stops once.
Calls lastCalls;

Calls callsOf(const std::vector<Frame>& frames) {
    Calls calls;
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) calls.push_back(frame->function);
    return calls;
}

// Steps to the next line of the frame at this level, or of one that is further out.
void stepTo(size_t level) {
    const Calls calls = callsOf(allFrames());
    step = level < calls.size() ? Step{calls[calls.size() - 1 - level], calls.size() - 1 - level} : Step();
    isPaused = false;
}

void pause(const std::string& reason, const std::string& text = "") {
    isPaused = true;
    network::sendToAll(Message(Kind::HasStopped).text(reason).text("").text(text));
    while (isPaused) serve();
    network::sendToAll(Message(Kind::HasContinued));
}

// Upstream's VM also calls back as it enters a function, and the engine's does not.
bool isEntering(const Calls& calls, bool hasEnded) {
    const bool isNew = calls.size() > lastCalls.size() || !std::equal(calls.begin(), calls.end(), lastCalls.begin());
    lastCalls = calls;
    if (hasEnded) lastCalls.pop_back();
    return isNew && !hasEnded;
}

void onLine(asIScriptContext* context, void* /*unused*/) {
    if (!isDebugging || isPaused) return;
    const std::vector<Frame> frames = allFrames();
    if (frames.empty()) return;
    const Calls calls = callsOf(frames);
    if (isEntering(calls, context->GetState() != asEXECUTION_ACTIVE) || frames.front().isNative()) return;

    // Breakpoints are not checked during a step.
    if (step) {
        if (step->skips(calls)) {
            lastBreak = {};
            return;
        }
        step.reset();
        return pause("step");
    }
    const std::pair place(scripts::moduleOf(frames.front().section), frames.front().line);
    const std::set<int>& lines = breakpoints[place.first];
    if (lines.empty() || place == lastBreak) return;
    lastBreak = {};
    if (lines.count(place.second) == 0) return;
    lastBreak = place;
    pause("breakpoint");
}

void onException(const char* message) {
    if (isDebugging && !isPaused) pause("exception", message);
}

void stopDebugging() {
    isDebugging = false;
    isPaused = false;
    breakpoints.clear();
}

void clearBreakpoints(Reader& body) {
    const std::string path = replaceAll(body.text(), "\\", "/");
    breakpoints.erase(scripts::findModule(path, body.text()).value_or(path));
}

// It is answered only if it moves, or is rejected. A second breakpoint on a line is rejected.
void setBreakpoint(Client client, Reader& body) {
    const std::string spelling = body.text();
    const int wanted = body.number();
    const int id = body.number(-1);
    const std::string path = replaceAll(spelling, "\\", "/");
    const std::optional<std::string> module = scripts::findModule(path, body.text());

    int line = module ? scripts::nextLineWithCode(*module, wanted) : wanted;
    if (line == -1 && id == -1) line = wanted;
    if (line != -1 && !breakpoints[module.value_or(path)].insert(line).second) line = -1;
    if (line != wanted && id != -1) network::send(client, Message(Kind::SetBreakpoint).text(spelling).number(line).number(id).text(""));
}

Message callStack() {
    const std::vector<Frame> frames = visibleFrames();
    Message message(Kind::CallStack);
    message.count(frames.size());
    for (const Frame& frame : frames) {
        const std::string name = frame.function->GetName();
        if (frame.isNative()) {
            const char* owner = frame.function->GetObjectName();
            message.text("(C++) " + name).text(std::string("::") + (owner ? owner : frame.function->GetNamespace()));
        } else {
            message.text(name).text(frame.section);
        }
        message.number(frame.line);
        if (adapterVersion >= 1) message.text(frame.isNative() ? "" : scripts::moduleOf(frame.section));
    }
    return message;
}

void sendDatabase(Client client) {
    // Imports are automatic, and `float` has 64 bits.
    constexpr int settingsVersion = 2;
    network::send(client, Message(Kind::DatabaseSettings).number(settingsVersion).flag(true).flag(true));
    network::send(client, Message(Kind::Database).text(types));
    for (const Kind kind : {Kind::DatabaseFinished, Kind::AssetsBegin, Kind::AssetsFinished}) network::send(client, Message(kind));
    for (const Message& message : scripts::currentDiagnostics()) network::send(client, message);
}

void handle(Client client, Kind kind, Reader& body) {
    switch (kind) {
    case Kind::RequestDatabase: return sendDatabase(client);
    case Kind::RequestBreakFilters: return network::send(client, Message(Kind::BreakFilters).count(0));
    case Kind::StartDebugging:
        adapterVersion = body.number();
        isDebugging = true;
        breakpoints.clear();
        debugging.insert(client);
        return network::send(client, Message(Kind::ServerVersion).number(serverVersion));
    case Kind::StopDebugging:
        debugging.erase(client);
        return stopDebugging();
    case Kind::Disconnect:
        if (debugging.erase(client) != 0 && debugging.empty()) stopDebugging();
        awaitingStack.erase(std::remove(awaitingStack.begin(), awaitingStack.end(), client), awaitingStack.end());
        return network::close(client);
    case Kind::ClearBreakpoints: return clearBreakpoints(body);
    case Kind::SetBreakpoint: return setBreakpoint(client, body);
    case Kind::Pause:
        step = Step();
        return;
    case Kind::Continue:
        step.reset();
        isPaused = false;
        return;
    case Kind::StepIn:
        step = Step();
        isPaused = false;
        return;
    case Kind::StepOver: return stepTo(0);
    case Kind::StepOut: return stepTo(1);
    case Kind::RequestCallStack: return awaitingStack.push_back(client);
    case Kind::RequestVariables: return network::send(client, listVariables(body.text(), adapterVersion));
    case Kind::RequestEvaluate: {
        const std::string path = body.text();
        return network::send(client, evaluate(path, body.number(), adapterVersion));
    }
    default: return;
    }
}

} // namespace

void attach(const std::string& database) {
    types = database;
    vm::attach({onLine, onException});
}

void serve() {
    for (network::Received& message : network::receive()) handle(message.client, message.kind, message.body);
    if (isDebugging && std::time(nullptr) >= nextPing) {
        for (const Client client : debugging) network::send(client, Message(Kind::Ping));
        nextPing = std::time(nullptr) + secondsBetweenPings;
    }
    // A request for the stack waits for a pause, and for the other messages that came with it.
    if (!isPaused) return;
    for (const Client client : std::exchange(awaitingStack, {})) network::send(client, callStack());
}

} // namespace debugger
