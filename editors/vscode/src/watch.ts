import { spawn, type ChildProcess } from 'node:child_process';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import {
  CustomExecution, Diagnostic, DiagnosticSeverity, EventEmitter, languages, Range, Task, TaskGroup, TaskRevealKind, tasks, TaskScope,
  Uri, workspace,
  type Pseudoterminal, type TaskDefinition, type TaskProvider,
} from 'vscode';
import { enginePort, portArguments, type Proxies } from './debug/proxies';
import { firstFolder, program, targetArguments } from './program';

/** The lines of one run come together, and the next run takes a save. */
const END_OF_RUN_MS = 40;

interface Definition extends TaskDefinition {
  /** The folder of `asl.toml`. */
  folder?: string;
}

export class WatchTasks implements TaskProvider {
  /** The folders that are being watched. */
  private readonly running = new Set<string>();

  constructor(private readonly proxies: Proxies) {}

  async provideTasks(): Promise<Task[]> {
    const settings = await workspace.findFiles('**/asl.toml');
    const folders = settings.map(file => resolve(file.fsPath, '..'));
    // Settings above the workspace are found from inside it.
    return (folders.length > 0 ? folders : [firstFolder() ?? []].flat()).map(folder => this.taskIn(folder));
  }

  resolveTask(task: Task): Task {
    const base = typeof task.scope === 'object' ? task.scope.uri.fsPath : firstFolder();
    return this.taskIn(resolve(base ?? '', (task.definition as Definition).folder ?? ''), task);
  }

  isRunningIn(folder: string): boolean {
    return this.running.has(Uri.file(folder).toString());
  }

  async start(folder: string): Promise<void> {
    if (!this.isRunningIn(folder)) await tasks.executeTask(this.taskIn(folder));
  }

  private taskIn(folder: string, declared?: Task): Task {
    const [owner, key] = [workspace.getWorkspaceFolder(Uri.file(folder)), Uri.file(folder).toString()];
    const isNested = owner !== undefined && owner.uri.toString() !== key;
    const path = isNested ? workspace.asRelativePath(folder, false) : undefined;
    const definition: Definition = declared?.definition ?? { type: 'asl', ...(path && { folder: path }) };
    const execution = new CustomExecution(() => {
      this.running.add(key);
      return Promise.resolve(new Watch(folder, this.proxies, () => this.running.delete(key)));
    });
    const name = declared?.name ?? (path ? `watch ${path}` : 'watch');
    const task = new Task(definition, declared?.scope ?? owner ?? TaskScope.Workspace, name, 'asl', execution, []);
    task.isBackground = true;
    task.group = TaskGroup.Build;
    task.presentationOptions = { reveal: TaskRevealKind.Silent };
    return task;
  }
}

/**
 * `asl rewrite --watch` in a task's terminal. The server lists the errors of every script as Problems already, so only
 * those of the mirror are added. A problem matcher would list the former twice, and drop them at the next save.
 */
class Watch implements Pseudoterminal {
  private readonly written = new EventEmitter<string>();
  private readonly closed = new EventEmitter<number>();
  readonly onDidWrite = this.written.event;
  readonly onDidClose = this.closed.event;
  private child?: ChildProcess;
  private lines: string[] = [];
  private timer?: NodeJS.Timeout;

  constructor(private readonly folder: string, private readonly proxies: Proxies, private readonly onEnd: () => void) {}

  open(): void {
    const engine = enginePort();
    const args = ['rewrite', '--watch', '--format', 'short', '--debug', ...portArguments(engine), ...targetArguments()];
    const child = (this.child = spawn(program(), args, { cwd: this.folder }));
    this.proxies.addWatcher(this.folder, engine, child);
    createInterface(child.stderr).on('line', line => this.take(line));
    child.on('error', error => this.take(`error: cannot run asl: ${error.message}`));
    child.on('close', code => {
      this.onEnd();
      this.closed.fire(code ?? 0);
    });
  }

  handleInput(keys: string): void {
    if (keys === '\x03') this.close();
  }

  close(): void {
    // Why it ended by itself stays listed until it runs again.
    if (this.child?.exitCode !== null) return;
    clearTimeout(this.timer);
    this.child.kill();
    PROBLEMS.delete(this.settingsFile());
  }

  private take(line: string): void {
    this.written.fire(`${line}\r\n`);
    // The proxy's lines come at any time, and belong to no run.
    if (line.startsWith('debug: ')) return;
    this.lines.push(line);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      // The line that says so follows the first run, and must not clear what that found.
      const isRun = this.lines.some(line => !line.startsWith('Watching '));
      if (isRun) PROBLEMS.set(this.settingsFile(), this.lines.flatMap(problemOf));
      this.lines = [];
    }, END_OF_RUN_MS);
  }

  private settingsFile(): Uri {
    return Uri.file(join(this.folder, 'asl.toml'));
  }
}

export const PROBLEMS = languages.createDiagnosticCollection('asl watch');

/** A line about a script starts with its place, and one about the mirror does not. */
function problemOf(line: string): Diagnostic[] {
  const [, severity, code, message] = /^(error|warning)(?:\[(ASL\d+)\])?: (.*)$/.exec(line) ?? [];
  if (!message) return [];
  const level = severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
  return [Object.assign(new Diagnostic(new Range(0, 0, 0, 0), message, level), { source: 'asl', code })];
}
