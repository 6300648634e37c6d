import { commands, type Position, type TextDocument } from 'vscode';

/**
 * Asks the other extensions what VS Code has just asked us. The command that does so asks us again too, and that
 * one call must be let by with no answer.
 */
export class Others {
  private readonly pending = new Set<{ key: string; hasEchoed: boolean }>();

  async ask<T>(document: TextDocument, position: Position | undefined, command: string, ...rest: unknown[]): Promise<T | undefined> {
    const call = { key: keyOf(document, position), hasEchoed: false };
    this.pending.add(call);
    try {
      return await commands.executeCommand<T | undefined>(command, document.uri, ...(position ? [position] : []), ...rest);
    } finally {
      this.pending.delete(call);
    }
  }

  /** Whether this call comes of `ask`. It is true once for each, so that a new request is not mistaken for one. */
  isEcho(document: TextDocument, position?: Position): boolean {
    const call = [...this.pending].find(({ key, hasEchoed }) => key === keyOf(document, position) && !hasEchoed);
    if (call) call.hasEchoed = true;
    return call !== undefined;
  }

  isAsking(document: TextDocument, position?: Position): boolean {
    return [...this.pending].some(({ key }) => key === keyOf(document, position));
  }
}

/** It leaves out the document's version, since a key may be typed before the echo comes. */
function keyOf(document: TextDocument, position?: Position): string {
  return [document.uri.toString(), position?.line, position?.character].join(' ');
}
