// The two messages of the engine's debug socket that are needed to hear of compile errors.
import { Diagnostic, DiagnosticSeverity, Range } from 'vscode';

const DIAGNOSTICS = 0;
/** A length, and the message's type. */
const HEAD_SIZE = 5;

/** It asks for the engine's types. The current errors follow them, and no other request gets those. */
export const REQUEST_DATABASE = Buffer.of(1, 0, 0, 0, 1);

export interface Report {
  path: string;
  diagnostics: Diagnostic[];
}

/** Picks the reports of compile errors from what the proxy sends. */
export class Reports {
  private unread: Buffer = Buffer.alloc(0);

  take(bytes: Buffer): Report[] {
    this.unread = Buffer.concat([this.unread, bytes]);
    const reports = [];
    while (this.unread.length >= HEAD_SIZE) {
      const end = HEAD_SIZE + this.unread.readUInt32LE(0);
      if (this.unread.length < end) break;
      if (this.unread[HEAD_SIZE - 1] === DIAGNOSTICS) reports.push(readReport(new Body(this.unread.subarray(HEAD_SIZE, end))));
      this.unread = this.unread.subarray(end);
    }
    return reports;
  }
}

function readReport(body: Body): Report {
  const path = body.text();
  const diagnostics: Diagnostic[] = [];
  for (let left = body.number(); left > 0; --left) {
    const message = body.text();
    const row = Math.max(body.number() - 1, 0);
    body.number(); // The column is that of the output.
    const isError = body.number() !== 0;
    const isNote = body.number() !== 0;
    // Most notes only say which function is being compiled. One that follows an error on its line explains it.
    if (!message || (isNote && diagnostics.at(-1)?.range.start.line !== row)) continue;
    const severity = isNote ? DiagnosticSeverity.Information : isError ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
    const wholeLine = new Range(row, 0, row, Number.MAX_SAFE_INTEGER);
    diagnostics.push(Object.assign(new Diagnostic(wholeLine, message, severity), { source: 'engine' }));
  }
  return { path, diagnostics };
}

class Body {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  number(): number {
    this.at += 4;
    return this.bytes.readInt32LE(this.at - 4);
  }

  /** A negative length counts UTF-16 units. */
  text(): string {
    const length = this.number();
    const start = this.at;
    this.at += length < 0 ? -2 * length : length;
    return this.bytes.toString(length < 0 ? 'utf16le' : 'utf8', start, this.at).replace(/\0$/, '');
  }
}
