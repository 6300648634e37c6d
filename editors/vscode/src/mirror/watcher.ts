// One `asl rewrite --watch`, and what its output says of the mirror.
import { spawn, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Diagnostic, DiagnosticSeverity, EventEmitter, languages, Range, Uri, type Pseudoterminal } from 'vscode';
import { enginePort, portArguments, type Proxies } from '../debug/proxies';
import { program, targetArguments } from '../program';

/** The lines of one run come together, and the next run takes a save. */
const END_OF_RUN_MS = 40;

/** The line that ends a run, such as `2 scripts with 3 lambdas: 1 written, 1 unchanged.` */
const SUMMARY = /^\d+ scripts? with \d+ lambdas?/;
const ERROR = /^(?:.+:\d+:\d+: )?error(?:\[ASL\d+\])?: /;
const EARLIER_ERRORS = 'Still not rewritten';
const WAITING = 'Waiting for another asl';

export interface MirrorState {
  kind: 'stopped' | 'busy' | 'current' | 'behind' | 'died';
  /** The watcher's own lines that say why. */
  reasons: string[];
}

export const PROBLEMS = languages.createDiagnosticCollection('asl watch');

/**
 * The watcher in a task's terminal. The server lists the errors of every script as Problems already, so only those of
 * the mirror are added. A problem matcher would list the former twice, and drop them at the next save.
 */
export class Watcher implements Pseudoterminal {
  private readonly written = new EventEmitter<string>();
  private readonly closed = new EventEmitter<number>();
  readonly onDidWrite = this.written.event;
  readonly onDidClose = this.closed.event;
  private child?: ChildProcess;
  private lines: string[] = [];
  private timer?: NodeJS.Timeout;

  constructor(private readonly folder: string, private readonly proxies: Proxies, private readonly report: (state: MirrorState) => void) {}

  /** Starts the process, in place of any that runs. */
  open(): void {
    this.endProcess();
    this.report({ kind: 'busy', reasons: [] });
    const engine = enginePort();
    const args = ['rewrite', '--watch', '--format', 'short', '--debug', ...portArguments(engine), ...targetArguments()];
    const child = (this.child = spawn(program(), args, { cwd: this.folder }));
    this.proxies.addWatcher(this.folder, engine, child);
    createInterface(child.stderr).on('line', line => {
      if (child === this.child) this.take(line);
    });
    child.on('error', error => this.take(`error: cannot run asl: ${error.message}`));
    child.on('close', (code, signal) => {
      if (child === this.child && !child.killed) this.die(code, signal);
    });
  }

  handleInput(keys: string): void {
    if (keys === '\x03') this.close();
  }

  close(): void {
    // Why it ended by itself stays listed until it runs again.
    if (!this.child) return;
    this.endProcess();
    this.report({ kind: 'stopped', reasons: [] });
    this.closed.fire(0);
  }

  private endProcess(): void {
    clearTimeout(this.timer);
    this.lines = [];
    this.child?.kill();
    this.child = undefined;
    PROBLEMS.delete(this.settingsFile());
  }

  private die(code: number | null, signal: string | null): void {
    const errors = this.lines.filter(line => ERROR.test(line));
    this.endRun();
    this.child = undefined;
    const ending = signal ? `It was ended by ${signal}.` : `It ended with status ${code}.`;
    this.report({ kind: 'died', reasons: errors.length > 0 ? errors : [ending] });
    this.closed.fire(code ?? 1);
  }

  private take(line: string): void {
    this.written.fire(`${line}\r\n`);
    // The proxy's lines come at any time, and belong to no run.
    if (line.startsWith('debug: ')) return;
    this.lines.push(line);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.endRun(), END_OF_RUN_MS);
  }

  private endRun(): void {
    clearTimeout(this.timer);
    const lines = this.lines.splice(0);
    const summary = lines.filter(line => SUMMARY.test(line)).at(-1);
    const earlier = summary ? [] : PROBLEMS.get(this.settingsFile()) ?? [];
    PROBLEMS.set(this.settingsFile(), [...earlier, ...lines.flatMap(problemOf)]);

    const reasons = lines.filter(line => ERROR.test(line) || line.startsWith(EARLIER_ERRORS));
    if (reasons.length > 0) this.report({ kind: 'behind', reasons });
    else if (summary?.includes('not rewritten')) this.report({ kind: 'behind', reasons: [summary] });
    else if (summary) this.report({ kind: 'current', reasons: [summary] });
    else if (lines.at(-1)?.startsWith(WAITING)) this.report({ kind: 'busy', reasons: lines.slice(-1) });
  }

  private settingsFile(): Uri {
    return Uri.file(join(this.folder, 'asl.toml'));
  }
}

/** A line about a script starts with its place, and one about the mirror does not. */
function problemOf(line: string): Diagnostic[] {
  const [, severity, code, message] = /^(error|warning)(?:\[(ASL\d+)\])?: (.*)$/.exec(line) ?? [];
  if (!message) return [];
  const level = severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
  return [Object.assign(new Diagnostic(new Range(0, 0, 0, 0), message, level), { source: 'asl', code })];
}
