// Connects as Hazelight's debugger and language server do. The debugger connects twice: first to the port that its
// provider was shown, and then to that of the final configuration.
const { Buffer } = require('node:buffer');
const { connect } = require('node:net');
const vscode = require('vscode');

const int = value => Buffer.from(Int32Array.of(value).buffer);
const text = value => Buffer.concat([int(value.length + 1), Buffer.from(`${value}\0`)]);
const frame = (type, ...parts) => Buffer.concat([int(Buffer.concat(parts).length + 1), Buffer.of(type), ...parts]);

// There is no default, so that a test reaches only its own engine.
const enginePort = () => vscode.workspace.getConfiguration('UnrealAngelscript').get('unrealConnectionPort');

/** The port that the provider was shown, for each adapter that it has made. */
const firstPorts = [];

const provider = {
  resolveDebugConfiguration(_folder, given) {
    firstPorts.push(given.port ?? enginePort());
    // The real provider sets `debugServer` to a port of its own. This adapter needs none, so null is only a mark.
    return { type: 'angelscript', request: 'launch', name: 'Debug Angelscript', ...given, debugServer: null };
  },
};

class Adapter {
  sent = new vscode.EventEmitter();
  onDidSendMessage = this.sent.event;
  firstPort = firstPorts.at(-1);

  handleMessage({ seq, command, arguments: given }) {
    let body = {};
    if (command === 'launch') {
      const port = given.port ?? enginePort();
      const way = port === this.firstPort ? 'one port' : 'two ports';
      vscode.window.showInformationMessage(`The stand-in debugs "${given.name}" through ${way}.`);
      this.socket = connect(port, '127.0.0.1').on('error', () => {}).resume();
      this.socket.write(frame(3, int(2)));
      this.sent.fire({ type: 'event', event: 'initialized' });
    } else if (command === 'setBreakpoints') {
      given.lines.forEach((line, index) => this.socket.write(frame(10, text(given.source.path), int(line), int(index + 1), text(''))));
      body = { breakpoints: given.lines.map(line => ({ line, verified: true })) };
    } else if (command === 'threads') {
      body = { threads: [{ id: 1, name: 'Engine' }] };
    }
    this.sent.fire({ type: 'response', request_seq: seq, command, success: true, body });
  }

  dispose() {
    this.socket?.destroy();
  }
}

exports.register = () => {
  let registration = vscode.debug.registerDebugConfigurationProvider('angelscript', provider);
  vscode.commands.registerCommand('standIn.beLast', () => {
    registration.dispose();
    registration = vscode.debug.registerDebugConfigurationProvider('angelscript', provider);
  });
  vscode.debug.registerDebugAdapterDescriptorFactory('angelscript', {
    createDebugAdapterDescriptor: () => new vscode.DebugAdapterInlineImplementation(new Adapter()),
  });

  const errors = vscode.languages.createDiagnosticCollection('stand-in engine');
  vscode.commands.registerCommand('standIn.listErrors', () => {
    const socket = connect(enginePort(), '127.0.0.1').on('error', () => {});
    socket.write(frame(1));
    // The engine of the test writes each message at once, and each report has one error.
    socket.on('data', bytes => {
      for (let at = 0; at < bytes.length; at += 5 + bytes.readInt32LE(at)) {
        if (bytes[at + 4] === 0) list(errors, bytes.subarray(at + 5));
      }
    });
  });
};

function list(errors, body) {
  const pathEnd = 4 + body.readInt32LE(0);
  const file = vscode.Uri.file(body.toString('utf8', 4, pathEnd - 1));
  if (body.readInt32LE(pathEnd) === 0) return errors.delete(file);
  const messageEnd = pathEnd + 8 + body.readInt32LE(pathEnd + 4);
  const row = body.readInt32LE(messageEnd) - 1;
  const error = new vscode.Diagnostic(new vscode.Range(row, 0, row, 10000), body.toString('utf8', pathEnd + 8, messageEnd - 1));
  errors.set(file, [Object.assign(error, { source: 'as' })]);
}
