import { commands, type Position, type TextDocument } from 'vscode';

/**
 * Asks the other extensions what VS Code has just asked us. The command that does so asks us again too, and that
 * one call must be let by with no answer.
 */
export class Others {
  private readonly expected: { key: string }[] = [];

  async ask<T>(document: TextDocument, position: Position | undefined, command: string, ...rest: unknown[]): Promise<T | undefined> {
    const call = { key: keyOf(document, position) };
    this.expected.push(call);
    try {
      return await commands.executeCommand<T | undefined>(command, document.uri, ...(position ? [position] : []), ...rest);
    } finally {
      this.forget(this.expected.indexOf(call));
    }
  }

  /** Whether this call comes of `ask`. It is true once for each, so that a new request is not mistaken for one. */
  isEcho(document: TextDocument, position?: Position): boolean {
    const index = this.expected.findIndex(({ key }) => key === keyOf(document, position));
    this.forget(index);
    return index >= 0;
  }

  private forget(index: number): void {
    if (index >= 0) this.expected.splice(index, 1);
  }
}

function keyOf(document: TextDocument, position?: Position): string {
  return [document.uri.toString(), document.version, position?.line, position?.character].join(' ');
}
