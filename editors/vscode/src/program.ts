import { chmodSync, existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { workspace } from 'vscode';

/** The `asl` to run: the one in the settings, else the one in this package, else the one on `PATH`. */
export function program(): string {
  const chosen = workspace.getConfiguration('asl').get<string>('path')?.trim();
  if (chosen) return /[\\/]/.test(chosen) ? resolve(firstFolder() ?? '', chosen) : chosen;

  const bundled = join(__dirname, '..', 'bin', process.platform === 'win32' ? 'asl.exe' : 'asl');
  if (!existsSync(bundled)) return 'asl';
  // A package that was made on Windows has no modes.
  if (process.platform !== 'win32' && !(statSync(bundled).mode & 0o100)) chmodSync(bundled, 0o755);
  return bundled;
}

export function firstFolder(): string | undefined {
  return workspace.workspaceFolders?.find(folder => folder.uri.scheme === 'file')?.uri.fsPath;
}

/** `--target`, if the settings choose one. */
export function targetArguments(): string[] {
  const target = workspace.getConfiguration('asl').get<string | null>('target');
  return target ? ['--target', target] : [];
}
