import { basename } from 'node:path';
import { commands, window, type Memento, type TextEditor } from 'vscode';
import { fetchApi } from './api';
import { isAtError } from './debug/errors';
import { inform } from './messages';
import type { Outputs } from './mirror/outputs';
import type { WatchTasks } from './mirror/tasks';
import type { Server } from './server';

const NEVER = 'Don\'t Ask Again';

/** What is done and offered when a script is opened. */
export class Offers {
  /** Those made since this window opened. */
  private readonly made = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly watches: WatchTasks,
    private readonly outputs: Outputs,
    private readonly declined: Memento,
  ) {}

  async consider(editor: TextEditor | undefined): Promise<void> {
    if (editor?.document.languageId !== 'angelscript' || editor.document.uri.scheme !== 'file') return;
    const setUp = await this.server.setUp(editor.document.uri).catch(() => null);
    if (editor === window.activeTextEditor) void commands.executeCommand('setContext', 'asl.isOutput', Boolean(setUp?.source));
    if (!setUp) return;
    const { folder, source } = setUp;
    if (setUp.isMirrored) this.watches.showStatusOf(folder);
    if (source) {
      await this.outputs.lock(editor.document.uri);
      // A click on an error leads on to the source by itself.
      if (isAtError(editor)) return;
      const message = `${basename(source)} is written by asl here, so edit its source, and set breakpoints there.`;
      void this.offer('source', editor.document.uri.fsPath, message, 'Open Source', () => this.outputs.showSource(editor));
      return;
    }
    if (setUp.lacksDeclarations) {
      const message = 'asl knows only the stock engine. Fetch this project\'s API from the running Unreal editor?';
      void this.offer('api', folder, message, 'Fetch API', () => fetchApi(folder));
    }
    if (setUp.isMirrored && !this.watches.isWanted(folder)) {
      const message = 'The engine sees these scripts once asl has rewritten them. Do that on each save?';
      void this.offer('watch', folder, message, 'Start Watching', () => this.watches.start(folder));
    }
  }

  /** Asks once for each subject, unless that kind of offer is declined for the workspace. */
  private async offer(kind: string, subject: string, message: string, choice: string, accept: () => Promise<void>): Promise<void> {
    const key = `${kind} ${subject}`;
    if (this.made.has(key) || this.declined.get(kind)) return;
    this.made.add(key);
    const answer = await inform(message, choice, NEVER);
    if (answer === NEVER) await this.declined.update(kind, true);
    if (answer === choice) await accept();
  }
}
