import {
  workspace, WorkspaceEdit,
  type Position, type Range, type RenameProvider, type TextDocument,
} from 'vscode';
import { showError } from '../messages';
import type { Server } from '../server';
import { Others } from './others';

/** Where to ask Hazelight's extension for a rename. */
interface Origin {
  document: TextDocument;
  position: Position;
  name: string;
}

/**
 * Locals are renamed by our server. For all else Hazelight's extension finds the edits, and our server corrects them.
 * If that extension is absent or finds nothing, our server renames alone.
 * Nothing here may throw or decline, since VS Code would then turn to that extension, which does not see lambdas.
 */
export class Rename implements RenameProvider {
  private readonly others = new Others();

  constructor(private readonly server: Server) {}

  async prepareRename(document: TextDocument, position: Position): Promise<{ range: Range; placeholder: string } | undefined> {
    const range = document.getWordRangeAtPosition(position);
    if (this.others.isEcho(document, position) || !range) return undefined;
    // A property is renamed under the name of its getter.
    const origin = await this.originOf(document, position).catch(() => undefined);
    return { range, placeholder: origin?.name ?? document.getText(range) };
  }

  async provideRenameEdits(document: TextDocument, position: Position, newName: string): Promise<WorkspaceEdit> {
    // When no other provider takes the place, VS Code starts again from the first.
    if (this.others.isAsking(document, position)) return new WorkspaceEdit();
    try {
      const origin = await this.originOf(document, position);
      const edit = origin ? await this.renameAt(origin, newName) : await this.server.rename(document, position, newName);
      return edit ?? new WorkspaceEdit();
    } catch (error) {
      void showError(`Nothing was renamed: ${(error as Error).message}`);
      return new WorkspaceEdit();
    }
  }

  /** A local has none. */
  private async originOf(document: TextDocument, position: Position): Promise<Origin | undefined> {
    if (await this.server.isLocal(document, position)) return undefined;
    const declaration = await this.server.declaration(document, position);
    if (!declaration) return { document, position, name: document.getText(document.getWordRangeAtPosition(position)) };
    if (!/\.as$/i.test(declaration.uri.path) && declaration.uri.scheme === 'file') throw new Error('the engine declares that name.');
    const declaring = await workspace.openTextDocument(declaration.uri);
    return { document: declaring, position: declaration.range.start, name: declaring.getText(declaration.range) };
  }

  private async renameAt({ document, position }: Origin, newName: string): Promise<WorkspaceEdit | undefined> {
    if (!/^[A-Za-z_]\w*$/.test(newName)) throw new Error(`\`${newName}\` is not a name`);
    const edit = await this.theirEdit(document, position, newName);
    if (!edit?.size) return this.server.rename(document, position, newName);
    // That extension takes each override, and each accessor, for a symbol of its own.
    for (const relative of await this.server.relatives(edit)) {
      if (edit.get(relative.uri).some(({ range }) => range.contains(relative.position))) continue;
      const more = await this.theirEdit(await workspace.openTextDocument(relative.uri), relative.position, relative.newName);
      if (!more?.size) return this.server.rename(document, position, newName);
      for (const [uri, edits] of more.entries()) {
        for (const { range, newText } of edits) edit.replace(uri, range, newText);
      }
    }
    return this.server.correctRename(edit);
  }

  private async theirEdit(document: TextDocument, position: Position, newName: string): Promise<WorkspaceEdit | undefined> {
    return this.others.ask<WorkspaceEdit>(document, position, 'vscode.executeDocumentRenameProvider', newName);
  }
}
