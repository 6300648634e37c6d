// The files of a mirror. They are read-only in the editor, and lead to their sources.
import { commands, Range, TabInputText, Uri, window, type TextDocument, type TextEditor } from 'vscode';
import { inform } from '../messages';
import type { Server } from '../server';

/** A paged output states the length of its pages near its end. */
const PAGE_NOTE = /^\/\/ asl page (\d+)\r?$/gm;

/** The row of the source for a row of its output. They are the same, or a whole number of pages apart. */
export function sourceRow(output: TextDocument, row: number): number {
  const page = [...output.getText().matchAll(PAGE_NOTE)].at(-1)?.[1];
  return page ? row % Number(page) : row;
}

export class Outputs {
  /** The URIs of those that are read-only already. A user who undoes that is not overruled. */
  private readonly locked = new Set<string>();

  constructor(private readonly server: Server) {}

  /** Makes the output in the active editor read-only, for as long as the window is open. */
  async lock(output: Uri): Promise<void> {
    if (this.locked.has(output.toString()) || !isActive(output)) return;
    await commands.executeCommand('workbench.action.files.setActiveEditorReadonlyInSession');
    if (isActive(output)) {
      this.locked.add(output.toString());
    } else {
      // The command takes no file, and another has come to the front meanwhile.
      await commands.executeCommand('workbench.action.files.resetActiveEditorReadonlyInSession');
    }
  }

  /** Opens the source of the output in this editor, with the cursor at the same code. */
  async showSource(editor: TextEditor | undefined): Promise<void> {
    const setUp = editor && await this.server.setUp(editor.document.uri, editor.selection.active).catch(() => null);
    if (!editor || !setUp?.source) {
      void inform('This file is not an output of asl.');
      return;
    }
    const { active } = editor.selection;
    // The server cannot tell the place while the source has errors.
    const { line, character } = setUp.sourcePosition ?? active.with(sourceRow(editor.document, active.line));
    await window.showTextDocument(Uri.file(setUp.source), { selection: new Range(line, character, line, character) });
  }
}

function isActive(file: Uri): boolean {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof TabInputText && input.uri.toString() === file.toString();
}
