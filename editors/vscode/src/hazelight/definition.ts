import { commands, Selection, TextEditorRevealType, window } from 'vscode';
import type { Server } from '../server';

/**
 * Stands in for F12. For a lambda's parameter that hides a member, Hazelight's extension gives the member. VS Code would
 * list both, and no extension can remove another's answer. So a variable that our server knows is gone to directly.
 */
export async function goToDefinition(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const { document, selection } = editor;
  const isLocal = await server.isLocal(document, selection.active).catch(() => false);
  const declaration = isLocal ? await server.declaration(document, selection.active) : undefined;
  // On the declaration itself, VS Code lists the references.
  if (declaration?.uri.toString() !== document.uri.toString() || declaration.range.contains(selection.active)) {
    await commands.executeCommand('editor.action.revealDefinition');
    return;
  }
  editor.selection = new Selection(declaration.range.start, declaration.range.start);
  editor.revealRange(declaration.range, TextEditorRevealType.InCenterIfOutsideViewport);
}
