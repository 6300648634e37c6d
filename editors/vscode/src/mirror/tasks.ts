// The watchers of the window's projects. Each is a task, has an item in the status bar, and resumes after a reload.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  CustomExecution, Task, TaskGroup, TaskRevealKind, tasks, TaskScope, Uri, workspace,
  type Disposable, type Memento, type TaskDefinition, type TaskProvider,
} from 'vscode';
import type { Proxies } from '../debug/proxies';
import { showError } from '../messages';
import { firstFolder } from '../program';
import { Status } from './status';
import { Watcher, type MirrorState } from './watcher';

/** The key under which VS Code keeps the folders to watch, for this workspace. */
const WATCHED = 'watched folders';

interface Definition extends TaskDefinition {
  /** The folder of `asl.toml`. */
  folder?: string;
}

interface Project {
  folder: string;
  status: Status;
  watcher?: Watcher;
}

export class WatchTasks implements TaskProvider, Disposable {
  private readonly projects = new Map<string, Project>();

  constructor(private readonly proxies: Proxies, private readonly memory: Memento) {}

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

  /** Gives a mirrored project its item in the status bar, whether or not it is watched. */
  showStatusOf(folder: string): void {
    this.projectIn(folder);
  }

  /** Whether the user has started watching there, and has not stopped it for good. */
  isWanted(folder: string): boolean {
    return this.wanted().includes(normal(folder));
  }

  /** Starts the watchers that ran when the window was last open. */
  async resume(): Promise<void> {
    const stillSetUp = this.wanted().filter(folder => existsSync(join(folder, 'asl.toml')));
    for (const folder of stillSetUp) await this.start(folder);
  }

  async start(folder: string): Promise<void> {
    // A workspace can set `asl.path`, and so choose the program that runs.
    if (workspace.isTrusted && !this.projectIn(folder).watcher) await tasks.executeTask(this.taskIn(folder));
  }

  async restart(folder: string): Promise<void> {
    const { watcher } = this.projectIn(folder);
    if (watcher) watcher.open();
    else await this.start(folder);
  }

  restartRunning(): void {
    for (const { watcher } of this.projects.values()) watcher?.open();
  }

  /** Only this makes the window forget a watcher. Its terminal also closes when the window reloads. */
  async stopAll(): Promise<void> {
    for (const { watcher } of this.projects.values()) watcher?.close();
    await this.memory.update(WATCHED, undefined);
  }

  dispose(): void {
    for (const { watcher, status } of this.projects.values()) {
      watcher?.close();
      status.dispose();
    }
  }

  private wanted(): string[] {
    return this.memory.get<string[]>(WATCHED, []);
  }

  private projectIn(given: string): Project {
    const folder = normal(given);
    const project = this.projects.get(folder) ?? { folder, status: new Status(folder) };
    this.projects.set(folder, project);
    return project;
  }

  private taskIn(folder: string, declared?: Task): Task {
    const owner = workspace.getWorkspaceFolder(Uri.file(folder));
    const isNested = owner !== undefined && owner.uri.fsPath !== normal(folder);
    const path = isNested ? workspace.asRelativePath(folder, false) : undefined;
    const definition: Definition = declared?.definition ?? { type: 'asl', ...(path && { folder: path }) };
    const execution = new CustomExecution(() => this.newWatcher(this.projectIn(folder)));
    const name = declared?.name ?? (path ? `watch ${path}` : 'watch');
    const task = new Task(definition, declared?.scope ?? owner ?? TaskScope.Workspace, name, 'asl', execution, []);
    task.isBackground = true;
    task.group = TaskGroup.Build;
    task.presentationOptions = { reveal: TaskRevealKind.Silent };
    return task;
  }

  private async newWatcher(project: Project): Promise<Watcher> {
    if (!this.isWanted(project.folder)) await this.memory.update(WATCHED, [...this.wanted(), project.folder]);
    // A task in tasks.json may start beside the one that resumes.
    project.watcher?.close();
    project.watcher = new Watcher(project.folder, this.proxies, state => void this.takeNote(project, state));
    return project.watcher;
  }

  private async takeNote(project: Project, state: MirrorState): Promise<void> {
    project.status.show(state);
    if (state.kind === 'stopped' || state.kind === 'died') project.watcher = undefined;
    if (state.kind !== 'died') return;
    const message = `The watcher has ended, so saves do not reach the engine. ${state.reasons[0]}`;
    if (await showError(message, 'Restart')) await this.start(project.folder);
  }
}

/** On Windows, the server and the editor may write a drive's letter in different cases. */
function normal(folder: string): string {
  return Uri.file(folder).fsPath;
}
