import { execFile, type ExecFileException } from 'node:child_process';
import { promisify } from 'node:util';
import {
  CancellationTokenSource, commands, EventEmitter, window, workspace,
  type Location, type Position, type Range, type TextDocument, type Uri, type WorkspaceEdit,
} from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import { inform, showError, warn } from './messages';
import { firstFolder, program, targetArguments } from './program';

const NAME = 'AngelScript Lambdas';

export const SCRIPTS = ['file', 'untitled'].map(scheme => ({ scheme, language: 'angelscript' }));

export type NameKind = 'local' | 'parameter' | 'field' | 'method' | 'global' | 'function' | 'type' | 'misspelt';

/** A name in a function that holds a lambda. */
export interface Name {
  range: Range;
  kind: NameKind;
  /** It is a variable that is used where Hazelight's extension does not look. */
  isUsedUnseen: boolean;
}

interface NamesWanted {
  range?: Range;
  /** What Hazelight's extension draws in red. It may be in a function with no lambda. */
  unknownCallees?: Range[];
}

export interface Relative {
  uri: Uri;
  position: Position;
  newName: string;
}

export interface SetUp {
  /** Where to run `asl` for this project. */
  folder: string;
  lacksDeclarations: boolean;
  isMirrored: boolean;
  isForUnreal: boolean;
  /** What the file was made from, if it is an output. */
  source: string | null;
  /** Where the position that was asked about is in that source. */
  sourcePosition: lsp.Position | null;
}

export interface Expansion {
  text: string;
  /** The line for the position that was asked about. */
  line?: number;
}

/** Whether Unreal loads this project from a mirror, so that a debugger must go through `asl`. */
export function needsProxy(setUp: SetUp): boolean {
  return setUp.isMirrored && setUp.isForUnreal;
}

/** The `asl lsp` process, and the client that talks to it. */
export class Server {
  private readonly output = window.createOutputChannel(NAME);
  /** Each restart chains onto the last, so that two in quick succession cannot leave two servers. */
  private client: Promise<lsp.LanguageClient | undefined> = Promise.resolve(undefined);
  /** The extension is active in every window, so that a watcher can resume. The server waits until it is needed. */
  private isNeeded = false;
  private readonly refreshed = new EventEmitter<void>();
  /** What the server says of an open script may have changed, though its text has not. */
  readonly onDidRefresh = this.refreshed.event;

  constructor(private readonly middleware: lsp.Middleware) {}

  async startOnce(): Promise<void> {
    if (!this.isNeeded) await this.restart();
  }

  async restartIfNeeded(): Promise<void> {
    if (this.isNeeded) await this.restart();
  }

  async restart(): Promise<void> {
    this.isNeeded = true;
    this.client = this.client.then(stop).then(() => this.start());
    await this.client;
    this.refreshed.fire();
  }

  async expand(source: Uri, position?: Position): Promise<Expansion> {
    const client = await this.running();
    return client.sendRequest('asl/expand', about(client, source, position));
  }

  async setUp(script: Uri, position?: Position): Promise<SetUp | null> {
    const client = await this.running();
    return client.sendRequest('_asl/setUp', about(client, script, position));
  }

  async names(document: TextDocument, { range, unknownCallees = [] }: NamesWanted = {}, token = new CancellationTokenSource().token): Promise<Name[]> {
    const client = await this.running();
    const converter = client.code2ProtocolConverter;
    const params = {
      ...about(client, document.uri),
      range: converter.asRange(range),
      unknownCallees: unknownCallees.map(callee => converter.asRange(callee)),
    };
    const names = await client.sendRequest<(Name & { range: lsp.Range })[]>('_asl/names', params, token);
    return names.map(name => ({ ...name, range: client.protocol2CodeConverter.asRange(name.range) }));
  }

  async isLocal(document: TextDocument, position: Position): Promise<boolean> {
    const client = await this.running();
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    return (await client.sendRequest(lsp.PrepareRenameRequest.type, params)) !== null;
  }

  async rename(document: TextDocument, position: Position, newName: string): Promise<WorkspaceEdit | undefined> {
    const client = await this.running();
    const params = { ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, position), newName };
    return client.protocol2CodeConverter.asWorkspaceEdit(await client.sendRequest(lsp.RenameRequest.type, params));
  }

  /** There is an answer only for a name that Hazelight's extension cannot follow. */
  async declaration(document: TextDocument, position: Position): Promise<Location | undefined> {
    const client = await this.running();
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const [first] = [await client.sendRequest(lsp.DefinitionRequest.type, params)].flat();
    return lsp.Location.is(first) ? client.protocol2CodeConverter.asLocation(first) : undefined;
  }

  /** The overrides and accessors that an edit leaves behind. */
  async relatives(edit: WorkspaceEdit): Promise<Relative[]> {
    const client = await this.running();
    const converter = client.protocol2CodeConverter;
    const found = await client.sendRequest<{ uri: string; position: lsp.Position; newName: string }[]>('_asl/relatives', changesOf(client, edit));
    return found.map(({ uri, position, newName }) => ({ uri: converter.asUri(uri), position: converter.asPosition(position), newName }));
  }

  async correctRename(edit: WorkspaceEdit): Promise<WorkspaceEdit> {
    const client = await this.running();
    const corrected = await client.sendRequest<lsp.WorkspaceEdit>('_asl/correctRename', changesOf(client, edit));
    return client.protocol2CodeConverter.asWorkspaceEdit(corrected);
  }

  async shutDown(): Promise<void> {
    await this.client.then(stop);
    this.output.dispose();
  }

  private async running(): Promise<lsp.LanguageClient> {
    await this.startOnce();
    const client = await this.client;
    if (client?.isRunning()) return client;
    throw new Error(workspace.isTrusted
      ? 'the language server is not running. Try "asl: Restart Server".'
      : 'the language server runs only in a trusted workspace.');
  }

  private async start(): Promise<lsp.LanguageClient | undefined> {
    // A workspace can set `asl.path`, and so choose the program that runs.
    if (!workspace.isTrusted) return undefined;

    const [command, cwd] = [program(), firstFolder()];
    try {
      // Left to itself, the client reports a missing or wrong program several times over, and names no cure.
      await promisify(execFile)(command, ['lsp', '--help'], { cwd, timeout: 15_000 });
    } catch (error) {
      void this.reportFailure(command, error as ExecFileException);
      return undefined;
    }

    const client = new lsp.LanguageClient('asl', NAME, { command, args: ['lsp', ...targetArguments()], options: { cwd } }, {
      documentSelector: SCRIPTS,
      diagnosticCollectionName: 'asl',
      outputChannel: this.output,
      middleware: this.middleware,
      // VS Code does not merge these two between extensions, so colours.ts and rename.ts do.
      initializationOptions: { semanticTokens: false, rename: false },
    });
    // The client's own handler would let a script's text become a link.
    client.onNotification(lsp.ShowMessageNotification.type, showServerMessage);
    // The client has already shown why it failed.
    if (!await client.start().then(() => true, () => false)) return undefined;
    // Whatever outdates the inlay hints outdates the names too.
    const hints = client.getFeature(lsp.InlayHintRequest.method);
    hints.getProvider({ uri: { scheme: 'file' }, languageId: 'angelscript' } as TextDocument)
      ?.onDidChangeInlayHints.event(() => this.refreshed.fire());
    return client;
  }

  private async reportFailure(command: string, error: ExecFileException): Promise<void> {
    this.output.appendLine(error.message);
    const problem = error.code === 'ENOENT'
      ? `"${command}" was not found`
      : `"${command} lsp" does not run (the output channel "${NAME}" says why)`;
    const cure = 'Install the package for this platform, or set "asl.path".';
    if (await showError(`Cannot start the lambda language server: ${problem}. ${cure}`, 'Open Setting')) {
      await commands.executeCommand('workbench.action.openSettings', 'asl.path');
    }
  }
}

function about(client: lsp.LanguageClient, uri: Uri, position?: Position): Partial<lsp.TextDocumentPositionParams> {
  const converter = client.code2ProtocolConverter;
  return { textDocument: { uri: converter.asUri(uri) }, position: position && converter.asPosition(position) };
}

function showServerMessage({ type, message }: lsp.ShowMessageParams): void {
  if (type === lsp.MessageType.Error) void showError(message);
  else if (type === lsp.MessageType.Warning) void warn(message);
  else void inform(message);
}

function changesOf(client: lsp.LanguageClient, edit: WorkspaceEdit): lsp.WorkspaceEdit {
  const converter = client.code2ProtocolConverter;
  const entries = edit.entries().map(([uri, edits]) => [converter.asUri(uri), edits.map(edit => converter.asTextEdit(edit))] as const);
  return { changes: Object.fromEntries(entries) };
}

async function stop(client: lsp.LanguageClient | undefined): Promise<void> {
  // This fails when the server has hung or died, which is when a restart matters most. The client logs it.
  await client?.dispose().catch(() => undefined);
}
