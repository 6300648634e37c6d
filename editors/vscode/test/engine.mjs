// A mock of the engine's debug socket, on a free loopback port. It notes breakpoints, and reports the errors that it is given.
import { Buffer } from 'node:buffer';
import { once } from 'node:events';
import { createServer } from 'node:net';

const int = value => Buffer.from(Int32Array.of(value).buffer);
const text = value => Buffer.concat([int(value.length + 1), Buffer.from(`${value}\0`)]);
const frame = (type, ...parts) => Buffer.concat([int(Buffer.concat(parts).length), Buffer.of(type), ...parts]);

export class Engine {
  clients = new Set();
  /** Each is `path:line`. */
  breakpoints = [];
  reports = new Map();
  /** The engine's types, in the chunks in which it sends them. */
  types = [];

  static async start() {
    const engine = new Engine();
    engine.server = createServer(socket => engine.serve(socket));
    await once(engine.server.listen(0, '127.0.0.1'), 'listening');
    engine.port = engine.server.address().port;
    return engine;
  }

  stop() {
    for (const client of this.clients) client.destroy();
    this.server.close();
  }

  /** With no message, the file has no errors any more. */
  report(path, line, message) {
    const errors = message ? [int(1), text(message), int(line), int(1), int(1), int(0)] : [int(0)];
    this.reports.set(path, frame(0, text(path), ...errors));
    for (const client of this.clients) client.write(this.reports.get(path));
  }

  serve(socket) {
    this.clients.add(socket);
    let unread = Buffer.alloc(0);
    socket.on('error', () => {}).on('close', () => this.clients.delete(socket)).on('data', bytes => {
      unread = Buffer.concat([unread, bytes]);
      while (unread.length >= 4 && unread.length >= 4 + unread.readInt32LE(0)) {
        const end = 4 + unread.readInt32LE(0);
        this.answer(socket, unread[4], unread.subarray(5, end));
        unread = unread.subarray(end);
      }
    });
  }

  answer(socket, type, body) {
    if (type === 1) {
      const types = this.types.map(chunk => frame(2, text(JSON.stringify(chunk))));
      socket.write(Buffer.concat([frame(31, int(2), int(1), int(1)), ...types, frame(26), ...this.reports.values()]));
    }
    if (type === 3) socket.write(frame(33, int(2)));
    if (type === 23) socket.write(frame(24, int(0)));
    if (type === 10) {
      const pathEnd = 4 + body.readInt32LE(0);
      this.breakpoints.push(`${body.toString('utf8', 4, pathEnd - 1)}:${body.readInt32LE(pathEnd)}`);
    }
  }
}
