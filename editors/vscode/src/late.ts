// Gives up on completions that come after their word has ended.
//
// While VS Code waits for an answer it shows the old list, and Enter accepts from that. It also carries a late list over
// to the next word, and asks only the other extensions about that word. Both would replace text that was typed.
import { Range, window, type Position, type TextDocument } from 'vscode';

/** The answer, or nothing as soon as the user has typed past the word at `position`. */
export async function unlessLate<T>(document: TextDocument, position: Position, answer: Promise<T>): Promise<T | undefined> {
  const version = document.version;
  return new Promise((resolve, reject) => {
    const listener = window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor.document !== document || document.version === version) return;
      const typedSince = document.getText(new Range(position, textEditor.selection.active));
      if (/\W/.test(typedSince)) resolve(undefined);
    });
    void answer.then(resolve, reject).finally(() => void listener.dispose());
  });
}
