// Drives code-server in Chromium. Both run on this machine, and code-server listens on loopback alone.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

export const TARGET = resolve(import.meta.dirname, '../../../target');

/** The extension with the debug build of asl inside. package.mjs makes it before the tests. */
export const VSIX = join(TARGET, 'asl-test.vsix');

/** One colour for each sort of name, so that what is drawn tells which token won. */
export const COLOURS = { red: '#ff0000', parameter: '#00ff00', local: '#0000ff', member: '#00ffff', method: '#ffff00' };

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'workbench.reduceMotion': 'on',
  'editor.tokenColorCustomizations': {
    textMateRules: Object.entries({
      'invalid': COLOURS.red,
      'variable.parameter': COLOURS.parameter,
      'variable.other.local, variable.other.readwrite': COLOURS.local,
      'variable.other.property': COLOURS.member,
      'entity.name.function': COLOURS.method,
    }).map(([scope, foreground]) => ({ scope, settings: { foreground } })),
  },
};

/** Suggestions come only when a test asks for them. */
const QUIET = { 'editor.quickSuggestions': { other: false }, 'editor.wordBasedSuggestions': 'off' };

function onPath(name) {
  const folders = [join(TARGET, 'code-server/bin'), ...process.env.PATH.split(delimiter)];
  const found = folders.map(folder => join(folder, name)).find(existsSync);
  assert(found, `${name} is not installed; scripts/test installs it`);
  return found;
}

/** Runs `check` until it stops failing. */
export async function eventually(check, seconds = 60) {
  const end = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await sleep(200);
    }
  }
}

export class Editor {
  /** `files` make the workspace, and `others` are the folders of further extensions. */
  static async start({ vsix = VSIX, files = {}, others = [], settings = {}, folder, suggests = false, isTrusted = true }) {
    const editor = new Editor();
    const home = (editor.home = mkdtempSync(join(tmpdir(), 'asl-vscode-')));
    editor.folder = folder ?? join(home, 'Game');
    for (const [path, text] of Object.entries(files)) editor.write(path, text);
    mkdirSync(join(home, 'data/User'), { recursive: true });
    writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify({ ...SETTINGS, ...(suggests ? {} : QUIET), ...settings }));
    for (const other of others) cpSync(other, join(home, 'extensions', basename(other)), { recursive: true });

    const codeServer = onPath('code-server');
    const env = { ...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: '{}' };
    env.PATH = dirname(codeServer) + delimiter + env.PATH;
    const places = ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')];
    execFileSync(codeServer, [...places, '--install-extension', vsix], { env, stdio: 'pipe' });
    const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-proxy', ...(isTrusted ? ['--disable-workspace-trust'] : [])];
    const listening = ['--bind-addr', '127.0.0.1:0', '--auth', 'none'];
    editor.server = spawn(codeServer, [...places, ...quiet, ...listening], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    try {
      await editor.browse(await addressOf(editor.server));
    } catch (error) {
      await editor.stop();
      throw error;
    }
    return editor;
  }

  async browse(address) {
    this.browser = await chromium.launch({ executablePath: onPath('chromium'), args: ['--disable-gpu', '--disable-quic'] });
    this.page = await this.browser.newPage({ viewport: { width: 1400, height: 1000 } });
    this.page.setDefaultTimeout(60_000);
    await this.page.route(url => url.hostname !== '127.0.0.1', route => route.abort());
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
  }

  async stop() {
    await this.browser?.close();
    const ended = once(this.server, 'exit');
    process.kill(-this.server.pid, 'SIGKILL');
    await ended;
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  read(path) {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  /** Each `asl` that this editor runs. */
  processesOfAsl() {
    const lines = execFileSync('ps', ['-e', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).trim().split('\n');
    const all = lines.map(line => line.trim().split(' ')).map(([id, program, command]) => ({ id: Number(id), program, command }));
    return all.filter(({ program }) => program?.startsWith(this.home) && basename(program) === 'asl');
  }

  /** Their subcommands, sorted. */
  commandsOfAsl() {
    return this.processesOfAsl().map(({ command }) => command).sort();
  }

  async reload() {
    const loaded = this.page.waitForEvent('load');
    await this.command('Developer: Reload Window');
    await loaded;
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
  }

  /** Saves the open file, which must have been changed, and returns its text. */
  async save(path) {
    await this.page.keyboard.press('Control+S');
    await this.page.locator('.tab.active.dirty').waitFor({ state: 'hidden' });
    return this.read(path);
  }

  statusItem(text) {
    return this.page.locator('.statusbar-item', { hasText: text });
  }

  /** Types into the box at the top, and takes the first row once that has `expected`. */
  async pick(text, expected) {
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(text, { timeout: 3000 });
      await this.page.locator('.quick-input-list .monaco-list-row.focused', { hasText: expected }).waitFor({ timeout: 3000 });
    });
    await this.page.keyboard.press('Enter');
  }

  async command(title) {
    await this.pick(`>${title}`, title);
  }

  async open(path) {
    await this.pick(join(this.folder, path), basename(path));
    await this.page.locator(`.monaco-editor[data-uri$="/${path}"] .view-line`).first().waitFor();
  }

  /** Puts the cursor at the `|` of `marked`, which is looked for in the saved text of the open file. */
  async goTo(path, marked) {
    await this.open(path);
    const text = this.read(path);
    assert(text.includes(marked.replace('|', '')), `${path} has no ${marked}`);
    const lines = text.slice(0, text.indexOf(marked.replace('|', '')) + marked.indexOf('|')).split('\n');
    await this.pick(`:${lines.length}:${lines.at(-1).length + 1}`, String(lines.length));
  }

  /** How a word is drawn, in the first line on screen that has `marked`. The `|` is just before the word. */
  async drawn(marked) {
    return this.page.evaluate(marked => {
      const { document, getComputedStyle } = globalThis;
      const plain = node => node.textContent.replaceAll('\u00a0', ' ');
      for (const line of document.querySelectorAll('.view-line')) {
        // Inlay hints are drawn among the text, and are not of it.
        const spans = [...line.querySelectorAll(':scope > span > span')].filter(span => !span.className.includes('dyn-rule'));
        let offset = spans.map(plain).join('').indexOf(marked.replace('|', ''));
        if (offset < 0) continue;
        offset += marked.indexOf('|');
        const { color, opacity } = getComputedStyle(spans.find(span => (offset -= span.textContent.length) < 0));
        const colour = '#' + color.match(/\d+/g).map(part => Number(part).toString(16).padStart(2, '0')).join('');
        return { colour, isDimmed: opacity !== '1' };
      }
      throw new Error(`${marked} is not on screen`);
    }, marked);
  }

  async suggestions() {
    await this.page.keyboard.press('Escape');
    await this.page.keyboard.press('Control+Space');
    const labels = this.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
    await labels.first().waitFor({ timeout: 3000 });
    return labels.allTextContents();
  }

  /** `meanwhile` runs while the box is open. */
  async rename(newName, meanwhile) {
    await this.page.keyboard.press('F2');
    const box = this.page.locator('.rename-box input:focus');
    await box.fill(newName);
    await meanwhile?.();
    await box.press('Enter');
  }

  message(text) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  async problems() {
    await this.command('Problems: Focus on Problems View');
    return this.page.locator('.markers-panel .marker-message-line:first-child').allTextContents();
  }
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) {
      // It goes on logging, and would stall on a full pipe.
      void sleep(0).then(() => server.stdout.resume());
      return address;
    }
  }
  throw new Error('code-server ended before it listened');
}
