import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ProgressLocation, Uri, window, workspace } from 'vscode';
import { inform, showError } from './messages';
import { program } from './program';

/** Runs `asl api` against the editor, and offers a `Binds.Cache` if that fails. */
export async function fetchApi(folder: string, cache?: string): Promise<void> {
  const port = workspace.getConfiguration('UnrealAngelscript').get<number>('unrealConnectionPort');
  const source = cache ? [cache] : port ? ['--port', String(port)] : [];
  const progress = { location: ProgressLocation.Notification, title: 'Fetching the engine\'s API' };
  try {
    const { stderr } = await window.withProgress(progress, () => promisify(execFile)(program(), ['api', ...source], { cwd: folder }));
    void inform(`${stderr.trim()} Check it in with your scripts.`);
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    const reason = stderr?.trim().replace(/^error: /, '') || message;
    if (!await showError(`Cannot fetch the engine's API: ${reason}`, 'Choose a Binds.Cache')) return;
    const [chosen] = await window.showOpenDialog({ defaultUri: Uri.file(folder), filters: { 'Binds.Cache': ['Cache'] } }) ?? [];
    if (chosen) await fetchApi(folder, chosen.fsPath);
  }
}
