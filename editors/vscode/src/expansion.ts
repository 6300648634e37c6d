import { EventEmitter, Uri, ViewColumn, window, workspace, type TextDocumentContentProvider } from 'vscode';
import type { Server } from './server';

export const SCHEME = 'asl-expansion';

/** Expansions as virtual documents, which VS Code keeps read-only. The query of each URI names its source. */
export class Expansions implements TextDocumentContentProvider {
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    // A failed refresh would otherwise leave stale text that looks current.
    return this.server.expand(Uri.parse(uri.query)).catch((error: Error) => error.message.replace(/^/gm, '// '));
  }

  async show(): Promise<void> {
    const source = window.activeTextEditor?.document;
    if (source?.languageId !== 'angelscript' || source.uri.scheme === SCHEME) {
      void window.showInformationMessage('Open an AngelScript file to show its expansion.');
      return;
    }
    try {
      // Asked first so that a refusal is a message, and opens no editor.
      await this.server.expand(source.uri);
    } catch (error) {
      void window.showErrorMessage(`Cannot show the expansion: ${(error as Error).message}`);
      return;
    }
    this.refresh(source.uri);
    const document = await workspace.openTextDocument(expansionOf(source.uri));
    await window.showTextDocument(document, { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }

  /** Does nothing unless the expansion of `source` is open. */
  refresh(source: Uri): void {
    this.changed.fire(expansionOf(source));
  }
}

function expansionOf(source: Uri): Uri {
  return Uri.from({ scheme: SCHEME, path: `${source.path.replace(/\.as$/i, '')}.expanded.as`, query: source.toString() });
}
