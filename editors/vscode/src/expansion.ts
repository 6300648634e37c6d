import { setTimeout as sleep } from 'node:timers/promises';
import {
  EventEmitter, Range, Uri, ViewColumn, window, workspace,
  type Position, type TextDocument, type TextDocumentContentProvider,
} from 'vscode';
import { inform, showError } from './messages';
import type { Server } from './server';

export const SCHEME = 'asl-expansion';

/** No event comes if a refresh changes nothing. */
const REFRESH_MS = 1000;

/** Expansions as virtual documents, which VS Code keeps read-only. The query of each URI names its source. */
export class Expansions implements TextDocumentContentProvider {
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  async provideTextDocumentContent(uri: Uri): Promise<string> {
    try {
      return (await this.server.expand(Uri.parse(uri.query))).text;
    } catch (error) {
      // A failed refresh would otherwise leave stale text that looks current.
      return (error as Error).message.replace(/^/gm, '// ');
    }
  }

  async showActive(): Promise<void> {
    const editor = window.activeTextEditor;
    if (editor?.document.languageId !== 'angelscript' || editor.document.uri.scheme === SCHEME) {
      void inform('Open an AngelScript file to show its expansion.');
      return;
    }
    await this.show(editor.document.uri, editor.selection.active);
  }

  /** Opens it at the body of the lambda at `position`, or else at that code. */
  async show(source: Uri, position: Position): Promise<void> {
    let expansion;
    try {
      // Asked first so that a refusal is a message, and opens no editor.
      expansion = await this.server.expand(source, position);
    } catch (error) {
      void showError(`Cannot show the expansion: ${(error as Error).message}`);
      return;
    }
    const document = await workspace.openTextDocument(expansionOf(source));
    if (document.getText() !== expansion.text) await this.refreshAndWait(source, document);
    const line = expansion.line ?? 0;
    await window.showTextDocument(document, { viewColumn: ViewColumn.Beside, preserveFocus: true, selection: new Range(line, 0, line, 0) });
  }

  /** Does nothing unless the expansion of `source` is open. */
  refresh(source: Uri): void {
    this.changed.fire(expansionOf(source));
  }

  private async refreshAndWait(source: Uri, expansion: TextDocument): Promise<void> {
    await new Promise<void>(resolve => {
      const listener = workspace.onDidChangeTextDocument(({ document }) => document === expansion && resolve());
      void sleep(REFRESH_MS).then(resolve).then(() => void listener.dispose());
      this.refresh(source);
    });
  }
}

function expansionOf(source: Uri): Uri {
  return Uri.from({ scheme: SCHEME, path: `${source.path.replace(/\.as$/i, '')}.expanded.as`, query: source.toString() });
}
