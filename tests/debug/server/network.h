// The listening socket, its clients, and the commands on standard input. One thread serves them all, as in the engine.
#pragma once

#include "wire.h"

#include <cstdint>
#include <optional>
#include <vector>

using Client = int;

namespace network {

// The length before a message from Hazelight's engine counts its body. The public ports count its type too.
enum class Framing : uint8_t { Hazelight, Port };

// Takes a loopback port, or any free one for 0, and returns it. Clients are refused until `listen`.
// A second server may take the same port, so that no other program can take it during a restart.
int bind(int port, Framing framing);
void listen();

struct Received {
    Client client;
    Kind kind;
    Reader body;
};

// Waits for up to a second. A client that has gone is reported as `Disconnect`. The end of standard input ends the program.
std::vector<Received> receive();

std::optional<std::string> nextCommand();

void send(Client client, const Message& message);
void sendToAll(const Message& message);
void close(Client client);

} // namespace network
