import { Range, Uri, window, type TextDocument, type TextEditor } from 'vscode';

/** A paged output states the length of its pages near its end. */
const PAGE_NOTE = /^\/\/ asl page (\d+)\r?$/gm;

/** The row of the source for a row of its output. They are the same, or a whole number of pages apart. */
export function sourceRow(output: TextDocument, row: number): number {
  const page = [...output.getText().matchAll(PAGE_NOTE)].at(-1)?.[1];
  return page ? row % Number(page) : row;
}

/** Opens the source of the output in this editor, with the cursor at the same code. */
export async function showSourceOf(editor: TextEditor, source: string): Promise<void> {
  const { active } = editor.selection;
  const position = active.with(sourceRow(editor.document, active.line));
  await window.showTextDocument(Uri.file(source), { selection: new Range(position, position) });
}
