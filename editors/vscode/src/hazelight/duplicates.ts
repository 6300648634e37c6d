import {
  CompletionItemKind, extensions, Location,
  type CompletionItem, type CompletionList, type LocationLink,
} from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { UNKNOWN } from './colours';
import { Others } from './others';

interface Manifest {
  contributes?: { semanticTokenScopes?: { scopes?: Record<string, unknown> }[] };
}

/** It is known by its token types, which its forks share. */
function isHazelightInstalled(): boolean {
  return extensions.all.some(extension =>
    (extension.packageJSON as Manifest).contributes?.semanticTokenScopes?.some(({ scopes }) => scopes && UNKNOWN in scopes));
}

/** Leaves out of our answers what Hazelight's extension gives too, since VS Code would list both. */
export function withoutDuplicates(): Middleware {
  const [completers, definers] = [new Others(), new Others()];
  return {
    async provideCompletionItem(document, position, context, token, next): Promise<CompletionItem[]> {
      if (completers.isEcho(document, position)) return [];
      const answer = await next(document, position, context, token) ?? [];
      const ours = Array.isArray(answer) ? answer : answer.items;
      if (ours.length === 0 || !isHazelightInstalled()) return ours;
      const theirs = await completers.ask<CompletionList>(document, position, 'vscode.executeCompletionItemProvider', context.triggerCharacter);
      // Words of the file stand in only while nobody has an answer.
      const listed = new Set(theirs?.items.filter(item => item.kind !== CompletionItemKind.Text).map(labelOf));
      return ours.filter(item => !listed.has(labelOf(item)));
    },

    async provideDefinition(document, position, token, next): Promise<Location[]> {
      if (definers.isEcho(document, position)) return [];
      const ours = [await next(document, position, token) ?? []].flat().map(asLocation);
      if (ours.length === 0 || !isHazelightInstalled()) return ours;
      const theirs = await definers.ask<(Location | LocationLink)[]>(document, position, 'vscode.executeDefinitionProvider');
      const listed = new Set(theirs?.map(asLocation).map(lineOf));
      return ours.filter(location => !listed.has(lineOf(location)));
    },

    // A second provider would split the outline in two.
    provideDocumentSymbols: (document, token, next) => isHazelightInstalled() ? undefined : next(document, token),
  };
}

function labelOf({ label }: CompletionItem): string {
  return typeof label === 'string' ? label : label.label;
}

function asLocation(place: Location | LocationLink): Location {
  return 'targetUri' in place ? new Location(place.targetUri, place.targetRange) : place;
}

function lineOf({ uri, range }: Location): string {
  return `${uri.fsPath}:${range.start.line}`;
}
