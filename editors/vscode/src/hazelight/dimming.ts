import { DiagnosticTag, Disposable, languages, window, type TextEditor } from 'vscode';
import type { Server } from '../server';

/** Undoes the dimming of a variable that Hazelight's extension takes for unused. Its diagnostics cannot be removed. */
export function undoDimming(server: Server): Disposable {
  const plain = window.createTextEditorDecorationType({ opacity: '1 !important' });

  async function update(editor: TextEditor): Promise<void> {
    const { document } = editor;
    if (document.languageId !== 'angelscript') return;
    const version = document.version;
    const dimmed = languages.getDiagnostics(document.uri)
      .filter(({ source, tags }) => source !== 'asl' && tags?.includes(DiagnosticTag.Unnecessary));
    const names = dimmed.length > 0 ? await server.names(document).catch(() => []) : [];
    if (document.version !== version) return;
    const used = names.filter(name => name.isUsedUnseen && dimmed.some(({ range }) => range.contains(name.range)));
    editor.setDecorations(plain, used.map(name => name.range));
  }

  function updateVisible(isConcerned: (editor: TextEditor) => boolean = () => true): void {
    for (const editor of window.visibleTextEditors.filter(isConcerned)) void update(editor);
  }

  updateVisible();
  return Disposable.from(
    plain,
    server.onDidRefresh(() => updateVisible()),
    window.onDidChangeVisibleTextEditors(() => updateVisible()),
    languages.onDidChangeDiagnostics(({ uris }) => {
      const changed = new Set(uris.map(String));
      updateVisible(editor => changed.has(String(editor.document.uri)));
    }),
  );
}
