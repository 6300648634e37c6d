// The packaged extension, with the debug build of asl inside, in a real editor.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { Buffer } from 'node:buffer';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { COLOURS, Editor, eventually, TARGET } from './editor.mjs';
import { Engine } from './engine.mjs';

const DOOR = `event void FOnSeen(ADoor Door);

class ADoor : AActor
{
    float Angle;
    void Open() {}
}
`;

const HALL = `class AHall : AActor
{
    FOnSeen OnSeen;
    ADoor Target;

    void Watch()
    {
        float Delay = 2;
        float Spare = 0;
        int Count = 0;
        OnSeen.AddLambda([Count](ADoor Target) {
            Target.Open();
            Target.Opne();
            Target.Angle = Count + Cuont;
        });
        System::SetTimer([]() {
            Target = nullptr;
        }, Delay, false);
    }
}
`;

const YARD = `void Tend(FOnSeen& Event)
{
    Event.AddLambda([](auto Seen) { Seen.Open(); Seen.Friend().Angle = 0; });
}
`.replaceAll('\n', '\r\n');

const SCRIPTS = { 'Script/Door.as': DOOR, 'Script/Hall.as': HALL, 'Script/Yard.as': `\ufeff${YARD}` };

async function expectColours(editor, expected) {
  await eventually(async () => {
    const drawn = {};
    for (const marked of Object.keys(expected)) drawn[marked] = (await editor.drawn(marked)).colour;
    assert.deepEqual(drawn, expected);
  });
}

/** Renames, and waits for the saved scripts to be those of the start with these replacements. Then it renames back. */
async function expectRename(editor, path, marked, replacements) {
  const old = /\|(\w+)/.exec(marked)[1];
  const renamed = text => replacements.reduce((text, part) => text.replace(part, part.replace(old, 'Other')), text);
  for (const [at, name, change] of [[marked, 'Other', renamed], [marked.replace(`|${old}`, '|Other'), old, text => text]]) {
    await editor.goTo(path, at);
    await editor.rename(name);
    await eventually(async () => {
      await editor.command('File: Save All Files');
      for (const [file, text] of Object.entries(SCRIPTS)) assert.equal(editor.read(file), change(text));
    });
  }
}

async function expectRefusal(editor, path, marked, reason) {
  await editor.goTo(path, marked);
  await editor.rename('Other');
  await editor.message(reason).waitFor();
  assert.equal(await editor.page.locator('.tab.dirty').count(), 0);
  for (const [file, text] of Object.entries(SCRIPTS)) assert.equal(editor.read(file), text);
  await editor.command('Notifications: Clear All Notifications');
}

const LAMBDA_COLOURS = { '|Target.Open': COLOURS.parameter, 'Target.|Open': COLOURS.method, '|Count +': COLOURS.local, '.|Opne': COLOURS.red };
const PARAMETER = ['ADoor Target)', 'Target.Open', 'Target.Opne', 'Target.Angle'];

describe('beside an extension that knows no lambdas', () => {
  let editor;
  before(async () => {
    editor = await Editor.start({ files: SCRIPTS, others: [join(import.meta.dirname, 'stand-in')] });
    await editor.open('Script/Hall.as');
  });
  after(() => editor?.stop());

  test('a rename outlasts the start of that extension', async () => {
    await expectColours(editor, LAMBDA_COLOURS);
    await editor.goTo('Script/Hall.as', 'float |Spare');
    await editor.command('Start the Stand-In');
    await editor.rename('Other', async () => {
      await editor.message('stand-in has started').waitFor();
      // Nothing shows when ours has stepped in front.
      await sleep(2000);
    });
    await eventually(() => editor.drawn('float |Other'), 20);
    await editor.command('File: Revert File');
  });

  test('with no engine, lambdas have their colours and our server renames alone', async () => {
    await expectColours(editor, LAMBDA_COLOURS);
    await expectRename(editor, 'Script/Hall.as', '|Target.Open', PARAMETER);
    await expectRename(editor, 'Script/Hall.as', 'ADoor |Target;', ['ADoor Target;', 'Target = nullptr']);
    await expectRefusal(editor, 'Script/Hall.as', ': |AActor', 'no script declares');
  });

  test('once the engine connects, only misspellings are red and only what is unused is dimmed', async () => {
    await editor.command('Connect the Stand-In');
    await expectColours(editor, { ...LAMBDA_COLOURS, '.|Angle': COLOURS.member, '|Target = ': COLOURS.member, '|Cuont': COLOURS.red });
    await eventually(async () => {
      assert.equal((await editor.drawn('float |Spare')).isDimmed, true);
      assert.equal((await editor.drawn('float |Delay')).isDimmed, false);
    });
  });

  test('members and our own words are completed, and nothing twice', async () => {
    for (const [marked, label] of [['Target.|Open', 'Angle'], ['OnSeen.|AddLambda', 'AddLambda'], ['= Cou|nt +', 'Count']]) {
      await editor.goTo('Script/Hall.as', marked);
      await eventually(async () => assert.deepEqual((await editor.suggestions()).filter(found => found === label), [label]));
    }
  });

  test('a call of a local is not red in a function with no lambda', async () => {
    editor.write('Script/Step.as', 'delegate void FStep() owning;\nvoid Take(FStep& Next) { Next(); Nxet(); }\n');
    await editor.open('Script/Step.as');
    await expectColours(editor, { '{ |Next': COLOURS.local, '|Nxet': COLOURS.red });
  });

  test('the algorithms come after the methods of an array', async () => {
    editor.write('Script/Boxes.as', 'void Fill(TArray<int> Boxes) { Boxes.A; }\n');
    await editor.goTo('Script/Boxes.as', 'Boxes.A|;');
    await eventually(async () => assert.deepEqual((await editor.suggestions()).slice(0, 5), ['Add', 'AddUnique', 'Append', 'AnyOf', 'AllOf']), 20);
  });

  test('completing a local captures it, though that extension offers the local too', async () => {
    await editor.goTo('Script/Hall.as', 'Count + |Cuont');
    await editor.page.keyboard.type('Spar');
    await eventually(async () => {
      await editor.suggestions();
      await editor.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'adds a capture' }).waitFor({ timeout: 2000 });
    }, 20);
    await editor.page.keyboard.press('Tab');
    await eventually(() => editor.drawn('[Count, |Spare]'), 20);
    await editor.command('File: Revert File');
  });

  test('one command adds the missing captures, and one removes the unused', async () => {
    const script = captures => `int Sum(int A, int B, int C)\n{\n    auto Add = [${captures}] { return A + B; };\n    return Add();\n}\n`;
    editor.write('Script/Sum.as', script('C'));
    await editor.open('Script/Sum.as');
    for (const [command, captures] of [['Add All Missing', 'C, A, B'], ['Remove All Unused', 'A, B']]) {
      await editor.command(`asl: ${command} Captures`);
      await eventually(async () => assert.equal(await editor.save('Script/Sum.as'), script(captures)), 20);
    }
  });

  test('the references are the same from inside and outside a lambda, and none is listed twice', async () => {
    for (const [path, marked, count] of [
      ['Script/Hall.as', 'int |Count', '3 results in 1 file'],
      ['Script/Hall.as', '= |Count +', '3 results in 1 file'],
      ['Script/Door.as', 'void |Open', '3 results in 3 files'],
      ['Script/Hall.as', 'Target.|Open', '3 results in 3 files'],
    ]) {
      await editor.goTo(path, marked);
      await editor.command('References: Find All References');
      await editor.page.locator('.sidebar .message', { hasText: count }).waitFor({ timeout: 20_000 });
      await editor.command('References: Clear');
      await editor.page.locator('.sidebar .message', { hasText: count }).waitFor({ state: 'hidden' });
    }
  });

  test('F12 goes straight to a parameter that hides a member', async () => {
    await editor.goTo('Script/Hall.as', '|Target.Open');
    await editor.page.keyboard.press('F12');
    await editor.statusItem('Ln 11, Col 40').waitFor({ timeout: 20_000 });
    assert.equal(await editor.page.locator('.peekview-widget').count(), 0);
    await editor.goTo('Script/Hall.as', 'Target.|Open');
    await editor.page.keyboard.press('F12');
    await editor.page.locator('.monaco-editor[data-uri$="/Script/Door.as"]').waitFor();
  });

  test('a hover shows the text of a script as it is', async () => {
    const markup = '`[x](command:asl.restartServer) $(bug) **y** <b>z</b>';
    const member = `class ANote\n{\n    // ${markup}\n    void Read(FString Text = "${markup}") {}\n}\n`;
    editor.write('Script/Note.as', `${member}void Skim(TArray<ANote> Notes) { Notes.ForEach([](auto Note) { Note.Read(); }); }\n`);
    await editor.goTo('Script/Note.as', 'Note.R|ead');
    const hover = editor.page.locator('.monaco-hover:visible', { hasText: 'Read' });
    await eventually(async () => {
      await editor.command('Show or Focus Hover');
      assert.equal((await hover.textContent({ timeout: 3000 })).replaceAll('\u00a0', ' ').split(markup).length, 3);
    }, 20);
    assert.equal(await hover.locator('a[data-href], .codicon-bug, strong, b').count(), 0);
  });

  test('a rename sees into lambdas, from inside and outside them, and in closed files', async () => {
    await expectRename(editor, 'Script/Hall.as', 'ADoor |Target;', ['ADoor Target;', 'Target = nullptr']);
    await expectRename(editor, 'Script/Hall.as', '|OnSeen.Add', [' OnSeen;', 'OnSeen.Add']);
    await expectRename(editor, 'Script/Hall.as', 'float |Delay', ['float Delay', '}, Delay']);
    await expectRename(editor, 'Script/Hall.as', 'Target.|Open', ['void Open', 'Target.Open', 'Seen.Open']);
  });

  test('a rename that cannot be followed is refused', async () => {
    await expectRefusal(editor, 'Script/Door.as', 'float |Angle', 'line 3 of Yard.as');
  });
});

describe('alone, in a project that is mirrored', () => {
  let editor, engine;
  before(async () => {
    engine = createServer(socket => socket.once('data', () => socket.end(answerOfEngine())).on('error', () => {}));
    await once(engine.listen(0, '127.0.0.1'), 'listening');
    const files = { ...SCRIPTS, 'asl.toml': 'source = "Script"\noutput = "Out"\n', 'Out/Door.as': '// Not from asl.\n' };
    editor = await Editor.start({ files, settings: { 'UnrealAngelscript.unrealConnectionPort': engine.address().port } });
    await editor.open('Script/Hall.as');
  });
  after(() => Promise.all([editor?.stop(), engine.close()]));

  test('it offers to fetch the API and to watch', async () => {
    await editor.message('stock engine').getByRole('button', { name: 'Fetch API' }).click();
    await eventually(() => assert.match(editor.read('as.predefined'), /struct FLatch/));
    await editor.message('on each save').getByRole('button', { name: 'Start Watching' }).click();
    await eventually(() => assert.match(editor.read('Out/Yard.as'), /Generated by asl/));
  });

  test('lambdas have their colours, and locals are renamed', async () => {
    await editor.open('Script/Hall.as');
    await expectColours(editor, LAMBDA_COLOURS);
    await expectRename(editor, 'Script/Hall.as', '|Target.Open', PARAMETER);
  });

  test('the errors of a script and of the mirror are each listed once, until they are mended', async () => {
    const count = async text => (await editor.problems()).filter(problem => problem.includes(text)).length;
    editor.write('Script/Bad.as', 'void F(int Lost) { Later([]() { Use(Lost); }); }\n');
    await eventually(async () => assert.deepEqual([await count('Lost'), await count('Door.as')], [1, 1]));
    editor.write('Script/Bad.as', '// Mended.\n');
    editor.write('Out/Door.as', DOOR);
    await eventually(async () => assert.deepEqual([await count('Lost'), await count('Door.as')], [0, 0]));
  });

  test('the methods of an event of the engine are not red', async () => {
    editor.write('Script/Latch.as', `void Wire(FLatch Latch, UObject Other)
{
    auto Drop = [&] {
        Latch.OnShut.UnbindObject(Other);
        Latch.OnShut.Clear();
        return Latch.OnShut.IsBound() && Latch.Dpeth > 0;
    };
    Drop();
}
`);
    await editor.open('Script/Latch.as');
    await expectColours(editor, { '.|UnbindObject': COLOURS.method, '.|Clear': COLOURS.method, '.|IsBound': COLOURS.method, '.|Dpeth': COLOURS.red });
  });

  test('the expansion opens at the lambda under the cursor', async () => {
    const filler = Array.from({ length: 80 }, (_, index) => `void Filler${index}() {}\n`).join('');
    const method = mark => `    void ${mark}() { System::SetTimer([] { Log("${mark}"); }, 1.0, false); }\n`;
    editor.write('Script/Long.as', `${filler}class ALong : AActor\n{\n${method('Near')}}\n${filler.replaceAll('Filler', 'More')}class AFar : AActor\n{\n${method('Far')}}\n`);
    for (const mark of ['Far', 'Near']) {
      await editor.goTo('Script/Long.as', `|Log("${mark}")`);
      await editor.command('asl: Show Expansion');
      await editor.page.locator('.monaco-editor[data-uri^="asl-expansion"] .view-line', { hasText: `Log("${mark}")` }).waitFor({ timeout: 20_000 });
    }
    await editor.command('View: Close All Editors');
  });

  test('an output offers its source', async () => {
    await editor.open('Out/Yard.as');
    await editor.message('edit its source').getByRole('button', { name: 'Open Source' }).click();
    await editor.page.locator('.monaco-editor[data-uri$="/Script/Yard.as"]').waitFor();
  });
});

describe('debugging a project that `asl init` has set up', () => {
  const GATE = `event void FOnHit();

class AGate : AActor
{
    FOnHit OnHit;

    void Arm(int Step)
    {
        OnHit.AddLambda([Step] {
            Log("first");
            auto Inner = [] {
                Log("inner");
            };
            Inner();
        });
    }
}
`;
  let editor, engine, second, output, outputLine;
  before(async () => {
    [engine, second] = await Promise.all([Engine.start(), Engine.start()]);
    const files = { 'Game.uproject': '{}', 'Script/Gate.as': GATE };
    const settings = { 'UnrealAngelscript.unrealConnectionPort': engine.port, 'debug.openDebug': 'neverOpen' };
    editor = await Editor.start({ files, settings, others: [join(import.meta.dirname, 'stand-in')] });
    for (const command of [['init', '--move'], ['rewrite']]) execFileSync(join(TARGET, 'debug/asl'), command, { cwd: editor.folder, stdio: 'pipe' });
    output = join(editor.folder, 'Script/Gate.as');
    outputLine = editor.read('Script/Gate.as').split('\n').findIndex(line => line.includes('"inner"')) + 1;
    assert(outputLine > 1000);
    await editor.goTo('ScriptSource/Gate.as', '|Log("inner")');
    await editor.page.keyboard.press('F9');
  });
  after(() => Promise.all([editor?.stop(), engine.stop(), second.stop()]));

  /** Presses F5, and expects the breakpoint to reach that engine as a line of the mirror. */
  async function expectSession(engine, name) {
    engine.breakpoints = [];
    await editor.open('ScriptSource/Gate.as');
    await editor.page.keyboard.press('F5');
    await editor.message(`debugs "${name}" through one port`).waitFor();
    await eventually(() => assert(engine.breakpoints.includes(`${output}:${outputLine}`), engine.breakpoints.join()));
    await editor.command('Notifications: Clear All Notifications');
    await editor.page.keyboard.press('Shift+F5');
    await editor.page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
  }

  async function expectListed(text, count) {
    await eventually(async () => assert.equal((await editor.problems()).filter(problem => problem.includes(text)).length, count));
  }

  async function expectCursorInSource(line) {
    await editor.page.locator('.monaco-editor[data-uri$="/ScriptSource/Gate.as"]').waitFor();
    await editor.page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
  }

  test('F5 needs no launch.json, whichever extension is asked first', async () => {
    await expectSession(engine, 'Debug Angelscript');
    await editor.command('Ask the Stand-In Last');
    await expectSession(engine, 'Debug Angelscript');
  });

  test('the watcher takes the place of `asl debug`', async () => {
    assert.deepEqual(editor.commandsOfAsl(), ['debug', 'lsp']);
    await editor.command('asl: Rewrite on Each Save');
    await eventually(() => assert.deepEqual(editor.commandsOfAsl(), ['lsp', 'rewrite']));
    await expectSession(engine, 'Debug Angelscript');
    assert.deepEqual(editor.commandsOfAsl(), ['lsp', 'rewrite']);
  });

  test('an error of the engine is listed in the source, and its twin in the mirror leads there', async () => {
    engine.report(output, outputLine, 'No such Log');
    await expectListed('No such Log', 1);
    await editor.command('List the Errors of the Stand-In');
    await expectListed('No such Log', 2);
    for (const line of [12, outputLine]) {
      await editor.goTo('ScriptSource/Gate.as', '|class');
      await editor.page.locator('.markers-panel .monaco-list-row', { hasText: `Ln ${line},` }).click();
      await expectCursorInSource(12);
    }
    engine.report(output);
    await expectListed('No such Log', 0);
  });

  test('an error of a script that is not mirrored is listed once', async () => {
    editor.write('Plugins/Extra/Script/Extra.as', 'void Extra() { Gone(); }\n');
    engine.report(join(editor.folder, 'Plugins/Extra/Script/Extra.as'), 1, 'No such Gone');
    engine.report(output, outputLine, 'A later error');
    await expectListed('A later error', 2);
    await expectListed('No such Gone', 1);
    engine.report(output);
  });

  test('a line of a paged output leads to its line of the source', async () => {
    await editor.goTo('ScriptSource/Gate.as', '|class');
    await editor.goTo('Script/Gate.as', '|Log("inner")');
    await editor.command('asl: Open the Source of This Output');
    await expectCursorInSource(12);
  });

  test('the port of a launch.json is that of the engine, and no setting is written', async () => {
    const configurations = [{ type: 'angelscript', request: 'launch', name: 'Second', hostname: 'localhost', port: second.port }];
    editor.write('.vscode/launch.json', JSON.stringify({ version: '0.2.0', configurations }));
    await editor.page.locator('.statusbar-item', { hasText: 'Second' }).waitFor();
    await expectSession(second, 'Second');
    assert.deepEqual(readdirSync(join(editor.folder, '.vscode')), ['launch.json']);
    const settings = JSON.parse(readFileSync(join(editor.home, 'data/User/settings.json'), 'utf8'));
    assert.equal(settings['UnrealAngelscript.unrealConnectionPort'], engine.port);
  });
});

/** The settings, a struct with an event, and the end of the list. */
function answerOfEngine() {
  const int = value => Buffer.from(Int32Array.of(value).buffer);
  const frame = (type, ...parts) => Buffer.concat([int(Buffer.concat(parts).length), Buffer.of(type), ...parts]);
  const database = {
    FLatch: { isStruct: true, properties: { Depth: ['int'], OnShut: ['FOnShut'] } },
    FOnShut: { isStruct: true, isEvent: true, methods: [{ name: 'Broadcast', return: 'void' }] },
    __: { methods: [{ name: 'FOnShut', return: 'FOnShut', isConstructor: true }] },
  };
  const types = Buffer.from(`${JSON.stringify(database)}\0`);
  return Buffer.concat([frame(31, int(2), int(1), int(1)), frame(2, int(types.length), types), frame(26)]);
}
