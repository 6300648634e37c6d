import {
  extensions, Location,
  type CompletionItem, type CompletionList, type LocationLink, type ProviderResult,
} from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { unlessLate } from '../late';
import { UNKNOWN } from './colours';
import { Completions } from './completions';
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
  const completions = new Completions();
  const definers = new Others();
  const finders = new Others();
  return {
    provideCompletionItem(document, position, context, token, next): ProviderResult<CompletionList | CompletionItem[]> {
      const answer = isHazelightInstalled()
        ? completions.provide(document, position, context, token, next)
        : next(document, position, context, token);
      return unlessLate(document, position, Promise.resolve(answer));
    },

    async provideReferences(document, position, context, token, next): Promise<Location[]> {
      if (finders.isEcho(document, position)) return [];
      const ours = await next(document, position, context, token) ?? [];
      if (ours.length === 0 || !isHazelightInstalled()) return ours;
      // VS Code merges two places only if their ranges are the same.
      const theirs = await finders.ask<Location[]>(document, position, 'vscode.executeReferenceProvider') ?? [];
      const listed = new Map<string, Location[]>();
      for (const place of theirs) listed.set(lineOf(place), [...listed.get(lineOf(place)) ?? [], place]);
      return ours.filter(place => !listed.get(lineOf(place))?.some(other => other.range.intersection(place.range)?.isEmpty === false));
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

function asLocation(place: Location | LocationLink): Location {
  return 'targetUri' in place ? new Location(place.targetUri, place.targetRange) : place;
}

function lineOf({ uri, range }: Location): string {
  return `${uri.fsPath}:${range.start.line}`;
}
