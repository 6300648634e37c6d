// Our completions, beside those of Hazelight's extension.
//
// VS Code lists what both give, so we leave out what that extension has. Leaving out too much is the worse fault: `(`,
// `.`, `,` and `;` accept that extension's nearest match, unless the list has the very word that was typed.
import {
  commands, CompletionItemKind, CompletionList, CompletionTriggerKind,
  type CompletionContext, type CompletionItem, type Position, type TextDocument,
} from 'vscode';
import type { ProvideCompletionItemsSignature } from 'vscode-languageclient';

/** The trigger character with which we ask the other extensions. We are asked too, and know that call by it. */
const ECHO = '\0';

/** The characters that open that extension's list. VS Code does not ask it when one of our others is typed. */
const THEIR_TRIGGERS = ['.', ':'];

/** The list that VS Code has from that extension. It keeps this for a whole word, and asks only us at each key. */
interface TheirList {
  /** The document, and the start of the word. */
  place: string;
  labels: Set<string>;
}

export class Completions {
  private known?: TheirList;

  async provide(...[document, position, context, token, next]: Request): Promise<CompletionList | undefined> {
    if (context.triggerCharacter === ECHO) return undefined;
    const version = document.version;
    const typed = /\w*$/.exec(document.lineAt(position).text.slice(0, position.character))?.[0] ?? '';
    const place = [document.uri.toString(), position.line, position.character - typed.length].join(' ');
    const isLaterKey = context.triggerKind === CompletionTriggerKind.TriggerForIncompleteCompletions;
    if (!isLaterKey) this.known = isOnlyForUs(context) ? { place, labels: new Set() } : undefined;

    const answer = await next(document, position, context, token) ?? [];
    const ours = Array.isArray(answer) ? new CompletionList(answer) : answer;
    if (ours.items.length === 0 || token.isCancellationRequested) return undefined;

    let labels = this.known?.place === place ? this.known.labels : undefined;
    if (!labels) {
      const asked = await theirLabels(document, position);
      // After another key, that answer may differ from the one that VS Code has.
      if (document.version === version) {
        labels = asked;
        this.known = { place, labels };
      }
    }
    // The server calls its list incomplete where a name is being declared.
    const isNewName = (item: CompletionItem): boolean => ours.isIncomplete === true && labelOf(item) === typed;
    const items = ours.items.filter(item => !labels?.has(labelOf(item)) || addsCapture(item) || isNewName(item));
    for (const item of items.filter(addsCapture)) {
      item.label = { label: labelOf(item), description: 'adds a capture' };
    }
    // VS Code asks again for an incomplete list at each key, and accepts nothing by a commit character meanwhile.
    return new CompletionList(items, true);
  }
}

type Request = [...Parameters<ProvideCompletionItemsSignature>, next: ProvideCompletionItemsSignature];

function isOnlyForUs({ triggerCharacter }: CompletionContext): boolean {
  return triggerCharacter !== undefined && !THEIR_TRIGGERS.includes(triggerCharacter);
}

async function theirLabels(document: TextDocument, position: Position): Promise<Set<string>> {
  const list = await commands.executeCommand<CompletionList>('vscode.executeCompletionItemProvider', document.uri, position, ECHO);
  // Words of the file stand in only while nobody has an answer.
  return new Set(list.items.filter(item => item.kind !== CompletionItemKind.Text).map(labelOf));
}

function addsCapture(item: CompletionItem): boolean {
  return (item.additionalTextEdits?.length ?? 0) > 0;
}

function labelOf({ label }: CompletionItem): string {
  return typeof label === 'string' ? label : label.label;
}
