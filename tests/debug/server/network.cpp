#include "network.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <map>

namespace network {
namespace {

constexpr int32_t longestMessage = 1 << 20;
constexpr size_t lengthSize = 4;

int listener = -1;
bool isListening = false;
Framing chosenFraming = Framing::Hazelight;
std::map<Client, std::string> unread;
std::string commands;

void check(int status, const char* what) {
    if (status >= 0) return;
    std::perror(what);
    std::exit(2);
}

void turnOn(int socket, int level, int option) {
    const int on = 1;
    check(setsockopt(socket, level, option, &on, sizeof on), "setsockopt");
}

// Returns false at the end of the stream.
bool readInto(std::string& text, int from) {
    char buffer[1 << 16];
    const ssize_t count = read(from, buffer, sizeof buffer);
    if (count > 0) text.append(buffer, count);
    return count > 0;
}

void acceptClient() {
    const Client client = accept(listener, nullptr, nullptr);
    if (client < 0) return;
    turnOn(client, IPPROTO_TCP, TCP_NODELAY);
    // The engine drops a client that takes nothing for this long.
    const timeval patience{10, 0};
    check(setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience), "setsockopt");
    unread[client] = "";
}

void readMessages(Client client, std::vector<Received>& messages) {
    std::string& bytes = unread[client];
    bool isOpen = readInto(bytes, client);
    while (isOpen && bytes.size() >= lengthSize) {
        const int32_t length = Reader(bytes.substr(0, lengthSize)).number();
        isOpen = length > 0 && length <= longestMessage;
        if (!isOpen || bytes.size() < lengthSize + length) break;
        messages.push_back({client, static_cast<Kind>(bytes[lengthSize]), Reader(bytes.substr(lengthSize + 1, length - 1))});
        bytes.erase(0, lengthSize + length);
    }
    if (!isOpen) messages.push_back({client, Kind::Disconnect, Reader("")});
}

} // namespace

int bind(int port, Framing framing) {
    chosenFraming = framing;
    listener = socket(AF_INET, SOCK_STREAM, 0);
    check(listener, "socket");
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(port);
    socklen_t size = sizeof address;

    // With this option on, a search for a free port could find that of another server.
    if (port != 0) turnOn(listener, SOL_SOCKET, SO_REUSEPORT);
    check(::bind(listener, reinterpret_cast<sockaddr*>(&address), size), "bind");
    turnOn(listener, SOL_SOCKET, SO_REUSEPORT);
    check(getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    return ntohs(address.sin_port);
}

void listen() {
    check(::listen(listener, SOMAXCONN), "listen");
    isListening = true;
}

std::vector<Received> receive() {
    std::vector<pollfd> watched{{STDIN_FILENO, POLLIN, 0}};
    if (isListening) watched.push_back({listener, POLLIN, 0});
    for (const auto& [client, bytes] : unread) watched.push_back({client, POLLIN, 0});
    poll(watched.data(), watched.size(), 1000);

    std::vector<Received> messages;
    for (const pollfd& source : watched) {
        if (source.revents == 0) continue;
        if (source.fd == listener) acceptClient();
        else if (source.fd != STDIN_FILENO) readMessages(source.fd, messages);
        else if (!readInto(commands, STDIN_FILENO)) std::_Exit(0);
    }
    return messages;
}

std::optional<std::string> nextCommand() {
    const size_t end = commands.find('\n');
    if (end == std::string::npos) return std::nullopt;
    std::string command = commands.substr(0, end);
    commands.erase(0, end + 1);
    return command;
}

void send(Client client, const Message& message) {
    if (unread.count(client) == 0) return;
    const size_t length = message.body.size() + (chosenFraming == Framing::Port ? 1 : 0);
    const std::string frame = Message(message.kind).count(length).raw(message.kind).body + message.body;
    // The next `receive` then finds the client gone.
    if (::send(client, frame.data(), frame.size(), MSG_NOSIGNAL) != static_cast<ssize_t>(frame.size())) shutdown(client, SHUT_RDWR);
}

void sendToAll(const Message& message) {
    for (const auto& [client, bytes] : unread) send(client, message);
}

void close(Client client) {
    if (unread.erase(client) != 0) ::close(client);
}

} // namespace network
