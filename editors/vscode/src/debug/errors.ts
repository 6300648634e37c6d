// The engine's compile errors, on the lines of the source.
//
// Hazelight's language server stays connected straight to the engine, so it has the engine's types whatever becomes of
// `asl`. Only a stored setting could send it through the proxy, and that would outlast `asl` or reach a teammate. So this
// extension is a client of the proxy itself. That server still lists each error under the mirror, and `showSource` leads
// from there to the source.
import { connect, type Socket } from 'node:net';
import {
  languages, Selection, TabInputText, Uri, window, workspace,
  type Diagnostic, type Disposable, type TextEditor,
} from 'vscode';
import { sourceRow } from '../mirror/outputs';
import { needsProxy, type Server } from '../server';
import { Reports, REQUEST_DATABASE } from './messages';
import { ENGINE_PORT_SETTING, enginePort, type Proxies } from './proxies';

const RECONNECT_MS = 2000;

/** The `source` of the diagnostics of Hazelight's extension. */
const HAZELIGHT = 'as';

interface Link {
  socket?: Socket;
  timer?: NodeJS.Timeout;
  /** By the file's URI. */
  reported: Map<string, Diagnostic[]>;
}

export class EngineErrors implements Disposable {
  private readonly shown = languages.createDiagnosticCollection('asl engine');
  /** By the project's folder. */
  private readonly links = new Map<string, Link>();
  private readonly listeners = [
    window.onDidChangeActiveTextEditor(editor => this.consider(editor)),
    window.onDidChangeTextEditorSelection(change => this.showSource(change.textEditor)),
    languages.onDidChangeDiagnostics(change => change.uris.forEach(file => this.publish(file))),
    workspace.onDidChangeConfiguration(change => {
      if (change.affectsConfiguration(ENGINE_PORT_SETTING)) this.links.forEach(link => link.socket?.destroy());
    }),
  ];

  constructor(private readonly server: Server, private readonly proxies: Proxies) {}

  /** Starts to listen for the project of this script, if that is mirrored. */
  async consider(editor: TextEditor | undefined): Promise<void> {
    if (editor?.document.languageId !== 'angelscript' || editor.document.uri.scheme !== 'file') return;
    void this.showSource(editor);
    const setUp = await this.server.setUp(editor.document.uri).catch(() => null);
    if (!setUp || !needsProxy(setUp) || this.links.has(setUp.folder)) return;
    const link = { reported: new Map<string, Diagnostic[]>() };
    this.links.set(setUp.folder, link);
    await this.listen(setUp.folder, link);
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
    for (const link of this.links.values()) {
      clearTimeout(link.timer);
      link.socket?.removeAllListeners('close').destroy();
    }
    this.shown.dispose();
  }

  private async listen(folder: string, link: Link): Promise<void> {
    const port = await this.proxies.portFor(folder, enginePort()).catch(() => undefined);
    if (port === undefined) {
      // The next script that is opened tries again, and starting the debugger says what is wrong.
      this.links.delete(folder);
      return;
    }
    const reports = new Reports();
    const socket = (link.socket = connect(port, '127.0.0.1'));
    socket.write(REQUEST_DATABASE);
    socket.on('data', bytes => {
      for (const { path, diagnostics } of reports.take(bytes)) {
        link.reported.set(Uri.file(path).toString(), diagnostics);
        this.publish(Uri.file(path));
      }
    });
    // `close` follows each error.
    socket.on('error', () => undefined);
    socket.on('close', () => {
      const files = [...link.reported.keys()];
      link.reported.clear();
      for (const file of files) this.publish(Uri.parse(file));
      link.timer = setTimeout(() => void this.listen(folder, link), RECONNECT_MS);
    });
  }

  /** An error of a script that is not mirrored is left out, if Hazelight's extension lists it already. */
  private publish(file: Uri): void {
    const reported = [...this.links.values()].map(link => link.reported.get(file.toString())).find(Boolean) ?? [];
    const before = this.shown.get(file) ?? [];
    if (reported.length === 0 && before.length === 0) return;
    const theirs = languages.getDiagnostics(file).filter(other => other.source === HAZELIGHT);
    const wanted = reported.filter(ours => !theirs.some(other => isSame(ours, other)));
    // Each change comes back here as an event.
    if (wanted.length !== before.length || wanted.some((ours, index) => ours !== before[index])) this.shown.set(file, wanted);
  }

  /** Follows a click on an error of the mirror through to the same error in the source. */
  private async showSource(editor: TextEditor): Promise<void> {
    if (!isAtError(editor)) return;
    const { document, selection } = editor;
    const source = (await this.server.setUp(document.uri).catch(() => null))?.source;
    if (!source) return;
    const row = sourceRow(document, selection.start.line);
    const error = this.shown.get(Uri.file(source))?.find(error => error.range.start.line === row);
    if (!error) return;
    // The editor remembers its selection, which would otherwise send the user away again the next time.
    editor.selection = new Selection(selection.start, selection.start);
    await window.showTextDocument(Uri.file(source), { selection: error.range });
    await closePreviewOf(document.uri);
  }
}

/** A tab that the user has kept open is no preview. */
async function closePreviewOf(file: Uri): Promise<void> {
  const previews = window.tabGroups.all.flatMap(group => group.tabs).filter(tab => tab.isPreview);
  await window.tabGroups.close(previews.filter(({ input }) => input instanceof TabInputText && input.uri.toString() === file.toString()));
}

/** Whether an error from Hazelight's extension is selected, as it is after a click in the Problems panel. */
export function isAtError({ document, selection }: TextEditor): boolean {
  if (document.languageId !== 'angelscript' || selection.isEmpty) return false;
  const errors = languages.getDiagnostics(document.uri).filter(error => error.source === HAZELIGHT);
  return errors.some(error => document.validateRange(error.range).isEqual(selection));
}

function isSame(left: Diagnostic, right: Diagnostic): boolean {
  return left.message === right.message && left.range.start.line === right.range.start.line;
}
