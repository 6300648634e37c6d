import { StatusBarAlignment, ThemeColor, window, type Disposable } from 'vscode';
import type { MirrorState } from './watcher';

const MOST_REASONS = 5;

const LOOKS: Record<MirrorState['kind'], { text: string; meaning: string; colour?: 'warning' | 'error' }> = {
  stopped: { text: '$(circle-slash) asl: not watching', meaning: 'Saves do not reach the mirror.', colour: 'warning' },
  busy: { text: '$(sync) asl: rewriting', meaning: 'The mirror is being written.' },
  current: { text: '$(check) asl: mirrored', meaning: 'The last save has reached the mirror.' },
  behind: { text: '$(error) asl: not mirrored', meaning: 'A save has not reached the mirror.', colour: 'error' },
  died: { text: '$(error) asl: watcher ended', meaning: 'Saves do not reach the mirror.', colour: 'error' },
};

/** The item of one project in the status bar. */
export class Status implements Disposable {
  private readonly item;

  constructor(private readonly folder: string) {
    this.item = window.createStatusBarItem(`mirror ${folder}`, StatusBarAlignment.Left);
    this.item.name = 'asl Mirror';
    this.item.command = { command: 'asl.restartWatcher', title: 'Restart the Watcher', arguments: [folder] };
    this.show({ kind: 'stopped', reasons: [] });
  }

  show({ kind, reasons }: MirrorState): void {
    const { text, meaning, colour } = LOOKS[kind];
    const click = kind === 'stopped' ? 'Click to start watching' : 'Click to restart the watcher of';
    this.item.text = text;
    // The reasons quote scripts, so the tooltip is a string and never Markdown.
    this.item.tooltip = [meaning, ...reasons.slice(0, MOST_REASONS), `${click} ${this.folder}`].join('\n');
    this.item.backgroundColor = colour && new ThemeColor(`statusBarItem.${colour}Background`);
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
