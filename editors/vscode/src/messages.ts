// Every notification goes through here, since it may quote a script or the name of a file.
import { window } from 'vscode';

const ZERO_WIDTH_SPACE = '\u200b';

/** A notification makes a link of `[text](command:name)`, and has no way to escape one. */
function withoutLinks(text: string): string {
  return text.replaceAll('](', `]${ZERO_WIDTH_SPACE}(`);
}

export async function inform(text: string, ...choices: string[]): Promise<string | undefined> {
  return window.showInformationMessage(withoutLinks(text), ...choices);
}

export async function warn(text: string, ...choices: string[]): Promise<string | undefined> {
  return window.showWarningMessage(withoutLinks(text), ...choices);
}

export async function showError(text: string, ...choices: string[]): Promise<string | undefined> {
  return window.showErrorMessage(withoutLinks(text), ...choices);
}
