// Types whole scripts key by key, with the editor's own settings for suggestions, beside the stand-in for Hazelight's
// extension. The text must end as it was typed. ASL_ALL_RECIPES=1 types every recipe of the guide, and not only a sample.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { after, before, describe, test } from 'node:test';
import { COLOURS, Editor, eventually } from './editor.mjs';
import { linesOf, type } from './typist.mjs';

const GUIDE = readFileSync(join(import.meta.dirname, '../../../docs/guide.md'), 'utf8');
const RECIPES = new Map([...GUIDE.matchAll(/^## (.*)\n(?:(?!## ).*\n)*?```angelscript\n([^`]*)```/gm)].map(([, title, script]) => [title, script]));

/** By the milliseconds that a key takes. */
const SAMPLES = new Map([
  [40, ['A local helper', 'A timer that stops itself', 'Finding, filtering and sorting']],
  [130, ['A local helper']],
]);

/** It has names that only `asl` offers, and an Enter where a whole lambda was offered. */
const HARD = `int Rank(TArray<int> Boxes)
{
    auto Rich = Boxes.FilterByPredicate([](int Bo) { return 0 < Bo; });
    Rich.Sort([](auto Left, auto Right) { return Left < Right; });
    Rich.RemoveAll([] {
        return false;
    });
    return Rich.Num();
}
`;

const runs = [...SAMPLES].flatMap(([msPerKey, sample]) => {
  const titles = process.env.ASL_ALL_RECIPES ? [...RECIPES.keys()] : sample;
  const scripts = [...titles.map(title => [title, RECIPES.get(title)]), ['Names that a lambda hides', HARD]];
  return scripts.map(([title, script]) => ({ title, script, msPerKey }));
});

describe('typing beside an extension that accepts its nearest match', () => {
  let editor;
  before(async () => {
    const files = Object.fromEntries(runs.map((_, index) => [`Script/Typed${index}.as`, '']));
    editor = await Editor.start({ files, others: [join(import.meta.dirname, 'stand-in')], suggests: true });
    await editor.open('Script/Typed0.as');
    await editor.command('Start the Stand-In');
    await editor.message('stand-in has started').waitFor();
    await editor.command('Connect the Stand-In');
  });
  after(() => editor?.stop());

  test('the stand-in does replace a name that nobody offers', async () => {
    await editor.open('Script/Typed0.as');
    await type(editor.page, 'Vertic', { msPerKey: 40 });
    await editor.page.locator('.suggest-widget.visible .monaco-list-row.focused').waitFor();
    await editor.page.keyboard.type(';');
    assert.match(await editor.save('Script/Typed0.as'), /^Vertical\w+;$/);
  });

  runs.forEach(({ title, script, msPerKey }, index) => {
    test(`${title}, at ${msPerKey} ms a key`, async () => {
      const path = `Script/Typed${index}.as`;
      await editor.open(path);
      await editor.page.keyboard.press('Control+A');
      await editor.page.keyboard.press('Delete');
      await type(editor.page, script, { msPerKey, hesitates: msPerKey === 40 });
      try {
        assert.deepEqual(linesOf(await editor.save(path)), linesOf(script));
        // The colours were asked for while the text kept changing.
        if (script === HARD) await eventually(async () => assert.equal((await editor.drawn('return |Left')).colour, COLOURS.parameter), 20);
      } finally {
        // Another run may declare the same names.
        editor.write(path, '');
      }
    });
  });
});
