import {
  CancellationError, EventEmitter, Range, SemanticTokensBuilder, SemanticTokensLegend,
  type CancellationToken, type DocumentRangeSemanticTokensProvider, type DocumentSemanticTokensProvider,
  type SemanticTokens, type TextDocument,
} from 'vscode';
import type { Name, NameKind, Server } from '../server';
import { Others } from './others';

/** The token type that Hazelight's extension draws in red. */
export const UNKNOWN = 'as_unknown_error';

/** Each takes a request, and a script can be red all over. */
const MOST_CALLS_CHECKED = 50;

/** For each kind of name, the standard token type and that of Hazelight's extension. */
const TYPES: Record<NameKind, { standard: string; hazelight: string }> = {
  local: { standard: 'variable', hazelight: 'as_local_variable' },
  parameter: { standard: 'parameter', hazelight: 'as_parameter' },
  field: { standard: 'property', hazelight: 'as_member_variable' },
  method: { standard: 'method', hazelight: 'as_member_function' },
  global: { standard: 'variable', hazelight: 'as_global_variable' },
  function: { standard: 'function', hazelight: 'as_global_function' },
  type: { standard: 'type', hazelight: 'as_typename' },
  misspelt: { standard: 'misspelt', hazelight: UNKNOWN },
};

/** Our names alone. */
export class OwnColours implements DocumentRangeSemanticTokensProvider {
  readonly legend = new SemanticTokensLegend([...new Set(Object.values(TYPES).map(type => type.standard))]);

  constructor(private readonly server: Server) {}

  async provideDocumentRangeSemanticTokens(document: TextDocument, range: Range, token: CancellationToken): Promise<SemanticTokens> {
    const builder = new SemanticTokensBuilder(this.legend);
    for (const name of await this.server.names(document, { range }, token).catch(() => [])) {
      builder.push(name.range, TYPES[name.kind].standard);
    }
    return builder.build();
  }
}

/** The tokens of Hazelight's extension, with our names laid over them. */
export class CorrectedColours implements DocumentSemanticTokensProvider {
  private readonly others = new Others();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeSemanticTokens = this.changed.event;

  constructor(private readonly server: Server, private readonly legend: SemanticTokensLegend) {}

  refresh(): void {
    this.changed.fire();
  }

  async provideDocumentSemanticTokens(document: TextDocument): Promise<SemanticTokens | undefined> {
    if (this.others.isEcho(document)) return undefined;
    const version = document.version;
    // With no engine this waits until there is one. Giving up would lose its colours for good.
    const theirs = await this.others.ask<SemanticTokens>(document, undefined, 'vscode.provideDocumentSemanticTokens');
    const tokens = decode(theirs?.data ?? new Uint32Array());
    const names = await this.server.names(document, { unknownCallees: this.unknownCallees(document, tokens) }).catch(() => []);
    if (document.version !== version) throw new CancellationError();
    return this.merge(tokens, names);
  }

  /** That extension does not know `RemoveLambda`, or the call of an owning delegate, even where there is no lambda. */
  private unknownCallees(document: TextDocument, theirs: Token[]): Range[] {
    const unknown = this.legend.tokenTypes.indexOf(UNKNOWN);
    const red = theirs.filter(token => token.type === unknown).map(({ line, column, length }) => new Range(line, column, line, column + length));
    return red.filter(({ end }) => document.getText(new Range(end, end.translate(0, 1))) === '(').slice(0, MOST_CALLS_CHECKED);
  }

  private merge(theirs: Token[], names: Name[]): SemanticTokens {
    const tokens = new Map(theirs.map(token => [`${token.line}:${token.column}`, token]));
    for (const { range: { start, end }, kind } of names) {
      const place = `${start.line}:${start.character}`;
      const type = this.legend.tokenTypes.indexOf(TYPES[kind].hazelight);
      // It has a colour for each sort of type, and knows the engine's types better than we may.
      const isTheirType = kind === 'type' && tokens.has(place);
      if (type >= 0 && !isTheirType) {
        tokens.set(place, { line: start.line, column: start.character, length: end.character - start.character, type, modifiers: 0 });
      }
    }
    const builder = new SemanticTokensBuilder(this.legend);
    for (const token of [...tokens.values()].sort((a, b) => a.line - b.line || a.column - b.column)) {
      builder.push(token.line, token.column, token.length, token.type, token.modifiers);
    }
    return builder.build();
  }
}

interface Token {
  line: number;
  column: number;
  length: number;
  type: number;
  modifiers: number;
}

/** Five numbers make a token, and place it from the one before. */
function decode(data: Uint32Array): Token[] {
  const tokens: Token[] = [];
  let [line, column] = [0, 0];
  for (let index = 0; index < data.length; index += 5) {
    const [down = 0, right = 0, length = 0, type = 0, modifiers = 0] = data.subarray(index, index + 5);
    line += down;
    column = down === 0 ? column + right : right;
    tokens.push({ line, column, length, type, modifiers });
  }
  return tokens;
}
