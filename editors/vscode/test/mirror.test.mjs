// How the extension looks after a mirror, in a real editor.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { after, before, describe, test } from 'node:test';
import { Editor, eventually, TARGET } from './editor.mjs';
import { Engine } from './engine.mjs';

const GATE = `event void FOnHit();

class AGate : AActor
{
    FOnHit OnHit;
    int Hits;

    void Arm(int Step)
    {
        OnHit.AddLambda([Step] {
            Hits += Step;
        });
        Hits = 0;
    }
}
`;

/** It would be a link in a notification or in Markdown, and an icon in the status bar. */
const MARKUP = '[x](command:asl.stopWatching) $(bug) **y**';

function asl(editor, ...args) {
  execFileSync(join(TARGET, 'debug/asl'), args, { cwd: editor.folder, stdio: 'pipe' });
}

async function expectWatchers(editor, count) {
  await eventually(() => assert.equal(editor.commandsOfAsl().filter(command => command === 'rewrite').length, count));
}

const watcherOf = editor => editor.processesOfAsl().find(({ command }) => command === 'rewrite').id;

async function expectPlainText(element) {
  assert((await element.textContent()).replaceAll('\u200b', '').includes(MARKUP));
  assert.equal(await element.locator('a[href*="stopWatching"], a[data-href*="stopWatching"], .codicon-bug, strong:text-is("y")').count(), 0);
}

describe('a project that `asl init` has set up', () => {
  let editor, engine;
  before(async () => {
    engine = await Engine.start();
    const files = { 'Game.uproject': '{}', 'Script/Gate.as': GATE };
    const settings = { 'UnrealAngelscript.unrealConnectionPort': engine.port };
    editor = await Editor.start({ files, settings, others: [join(import.meta.dirname, 'stand-in')] });
    asl(editor, 'init', '--move');
    await editor.open('ScriptSource/Gate.as');
  });
  after(() => Promise.all([editor?.stop(), engine.stop()]));

  async function expectSaveToArrive(mark) {
    editor.write('ScriptSource/Other.as', `// ${mark}\n`);
    await eventually(() => assert.equal(editor.read('Script/Other.as'), `// ${mark}\n`));
    await editor.statusItem('asl: mirrored').waitFor();
  }

  async function tooltipOf(status, text) {
    const tooltip = editor.page.locator('.monaco-hover', { hasText: text });
    await eventually(async () => {
      await editor.page.mouse.move(700, 20);
      await editor.statusItem(status).hover();
      await tooltip.waitFor({ timeout: 4000 });
    });
    return tooltip;
  }

  test('watching is offered, and a click in the status bar starts it', async () => {
    await editor.message('on each save').waitFor();
    await editor.statusItem('asl: not watching').click();
    await expectSaveToArrive('first');
  });

  test('the status bar says why a save has not arrived, as plain text', async () => {
    editor.write(`ScriptSource/${MARKUP}.as`, 'void F(int Lost) { Later([]() { Use(Lost); }); }\n');
    await expectPlainText(await tooltipOf('asl: not mirrored', 'Lost'));
    editor.write('ScriptSource/Other.as', '// A good save does not hide the bad one.\n');
    await tooltipOf('asl: not mirrored', 'Still not rewritten');
    editor.write(`ScriptSource/${MARKUP}.as`, '// Mended.\n');
    await editor.statusItem('asl: mirrored').waitFor();
  });

  test('a message shows the name of a script as plain text', async () => {
    await editor.command('Notifications: Clear All Notifications');
    const outputAndSource = editor.page.locator('.explorer-item', { hasText: 'stopWatching' });
    // The explorer misses a file that is written before its own watcher has started.
    await eventually(async () => {
      await editor.command('Refresh Explorer');
      for (const name of ['Script', 'ScriptSource']) {
        const folder = editor.page.getByRole('treeitem', { name, exact: true });
        if (await folder.getAttribute('aria-expanded', { timeout: 4000 }) !== 'true') await folder.click();
      }
      await outputAndSource.nth(1).waitFor({ timeout: 4000 });
    });
    await outputAndSource.first().click();
    const message = editor.message('edit its source');
    await message.waitFor();
    await expectPlainText(message);
  });

  test('a click restarts the watcher', async () => {
    const first = watcherOf(editor);
    await editor.statusItem('asl: mirrored').click();
    await eventually(() => assert.notEqual(watcherOf(editor), first));
    await expectWatchers(editor, 1);
    await expectSaveToArrive('restarted');
  });

  test('a watcher that dies is noticed', async () => {
    process.kill(watcherOf(editor), 'SIGKILL');
    await editor.message('ended by SIGKILL').waitFor();
    await editor.statusItem('asl: watcher ended').click();
    await expectSaveToArrive('revived');
  });

  for (const layout of ['paged', 'joined']) {
    test(`a ${layout} output is read-only, and opens its source at the same line`, async () => {
      const name = `${layout}.as`;
      editor.write('asl.toml', editor.read('asl.toml').replace(/layout = "\w+"/, `layout = "${layout}"`));
      editor.write(`ScriptSource/${name}`, GATE.replace(/OnHit|AGate/g, `$&${layout}`).replaceAll('Hits', 'Sum'));
      await eventually(() => assert.equal(editor.read(`Script/${name}`).split('\n').length > 1000, layout === 'paged'));
      await editor.command('Notifications: Clear All Notifications');
      await editor.open(`Script/${name}`);
      // The offer comes once the file is read-only.
      await editor.message('edit its source').waitFor();
      await editor.goTo(`Script/${name}`, '|Sum += ');
      await editor.page.keyboard.type('x');
      await editor.page.locator('.monaco-editor-overlaymessage', { hasText: 'read-only' }).waitFor();
      assert.equal(await editor.page.locator('.tab.dirty').count(), 0);

      await editor.page.locator('.editor-actions').getByRole('button', { name: 'Open the Source' }).click();
      await editor.page.locator(`.monaco-editor[data-uri$="/ScriptSource/${name}"]`).waitFor();
      await editor.statusItem('Ln 11,').waitFor();
      await editor.page.keyboard.type(' ');
      await editor.page.locator('.tab.dirty').waitFor();
      await editor.command('File: Revert File');
      assert(!existsSync(join(editor.folder, '.vscode/settings.json')));
      assert.doesNotMatch(readFileSync(join(editor.home, 'data/User/settings.json'), 'utf8'), /readonly/i);
    });
  }

  test('an output that has been opened does not block a rename', async () => {
    await editor.open('Script/Gate.as');
    await editor.command('Start the Stand-In');
    await editor.message('stand-in has started').waitFor();
    await editor.command('Connect the Stand-In');
    await editor.goTo('ScriptSource/Gate.as', 'int |Hits');
    await editor.rename('Blows');
    await eventually(async () => assert.equal(await editor.save('ScriptSource/Gate.as'), GATE.replaceAll('Hits', 'Blows')), 20);
    await eventually(() => assert.doesNotMatch(editor.read('Script/Gate.as'), /Hits/));
    await editor.statusItem('asl: mirrored').waitFor();
  });

  test('watching resumes after a reload, even with no script open', async () => {
    const first = watcherOf(editor);
    await editor.command('View: Close All Editors');
    await editor.reload();
    await eventually(() => assert.notEqual(watcherOf(editor), first));
    await expectWatchers(editor, 1);
    await expectSaveToArrive('reloaded');
  });

  test('once it is stopped, it does not resume', async () => {
    await editor.command('asl: Stop Rewriting on Save');
    await expectWatchers(editor, 0);
    await editor.reload();
    await editor.open('ScriptSource/Gate.as');
    await editor.message('on each save').waitFor();
    await editor.statusItem('asl: not watching').waitFor();
    await expectWatchers(editor, 0);
  });
});

describe('a workspace that is not trusted', () => {
  let editor, engine;
  before(async () => {
    engine = await Engine.start();
    const files = { 'asl.toml': 'source = "Script"\noutput = "Out"\n', 'Script/Gate.as': GATE };
    const settings = { 'UnrealAngelscript.unrealConnectionPort': engine.port, 'security.workspace.trust.startupPrompt': 'never' };
    editor = await Editor.start({ files, settings, isTrusted: false });
  });
  after(() => Promise.all([editor?.stop(), engine.stop()]));

  test('nothing runs or is offered until it is trusted', async () => {
    await editor.open('Script/Gate.as');
    // The answer shows that the extension is active.
    await editor.command('asl: Show Expansion');
    await editor.message('only in a trusted workspace').waitFor();
    assert.deepEqual(editor.commandsOfAsl(), []);
    assert.equal(await editor.message('on each save').count(), 0);

    await editor.command('Workspaces: Manage Workspace Trust');
    await editor.page.locator('.workspace-trust-editor').getByRole('button', { name: /^Trust\b(?! Parent)/ }).first().click();
    await eventually(() => assert(editor.commandsOfAsl().includes('lsp')));
    assert(!existsSync(join(editor.folder, 'Out')));
  });
});
