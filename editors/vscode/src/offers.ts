import { basename } from 'node:path';
import { window, type Memento, type TextEditor } from 'vscode';
import { fetchApi } from './api';
import { isAtError } from './debug/errors';
import { showSourceOf } from './outputs';
import type { Server } from './server';
import type { WatchTasks } from './watch';

const NEVER = 'Don\'t Ask Again';

/** What is offered when a script is opened. */
export class Offers {
  /** Those made since this window opened. */
  private readonly made = new Set<string>();

  constructor(private readonly server: Server, private readonly watches: WatchTasks, private readonly declined: Memento) {}

  async consider(editor: TextEditor | undefined): Promise<void> {
    if (editor?.document.languageId !== 'angelscript' || editor.document.uri.scheme !== 'file') return;
    const setUp = await this.server.setUp(editor.document.uri).catch(() => null);
    if (!setUp) return;
    const { folder, source } = setUp;
    if (source) {
      // A click on an error leads on to the source by itself.
      if (isAtError(editor)) return;
      const message = `${basename(source)} is written by asl here, so edit its source, and set breakpoints there.`;
      void this.offer('source', editor.document.uri.fsPath, message, 'Open Source', () => showSourceOf(editor, source));
      return;
    }
    if (setUp.lacksDeclarations) {
      const message = 'asl knows only the stock engine. Fetch this project\'s API from the running Unreal editor?';
      void this.offer('api', folder, message, 'Fetch API', () => fetchApi(folder));
    }
    if (setUp.isMirrored && !this.watches.isRunningIn(folder)) {
      const message = 'The engine sees these scripts once asl has rewritten them. Do that on each save?';
      void this.offer('watch', folder, message, 'Start Watching', () => this.watches.start(folder));
    }
  }

  /** Asks once for each subject, unless that kind of offer is declined for the workspace. */
  private async offer(kind: string, subject: string, message: string, choice: string, accept: () => Promise<void>): Promise<void> {
    const key = `${kind} ${subject}`;
    if (this.made.has(key) || this.declined.get(kind)) return;
    this.made.add(key);
    const answer = await window.showInformationMessage(message, choice, NEVER);
    if (answer === NEVER) await this.declined.update(kind, true);
    if (answer === choice) await accept();
  }
}
