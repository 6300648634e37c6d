// Types a script as a person does, in an editor that closes brackets and indents by itself.
import assert from 'node:assert/strict';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const HESITATION_MS = 600;

/** Not a key: the typist looks whether the editor has closed a brace. */
const LOOK = 'Look';

/** The editor chooses the indentation, so scripts are compared without the white space at both ends of each line. */
export function linesOf(script) {
  return script.trim().split('\n').map(line => line.trim());
}

/**
 * Each key is a character or the name of a key. The script fits on the screen and has no comments, and
 * the brackets in its strings are paired.
 *
 * A closing bracket is typed over the one that the editor has put there. The editor allows that only on the line of the
 * opening bracket, so on a later line the arrow keys step over it.
 */
export function keysFor(script) {
  const keys = [];
  const open = [];
  const lines = linesOf(script);
  lines.forEach((line, row) => {
    [...line].forEach((character, column) => {
      if ('([{'.includes(character)) open.push({ row, endsLine: column === line.length - 1 });
      const opener = ')]}'.includes(character) ? open.pop() : undefined;
      assert(!opener?.endsLine || column === 0, `the bracket that closes line ${opener?.row + 1} must start a line`);
      keys.push(opener && opener.row < row ? 'ArrowRight' : character);
      if (line === '{') keys.push(LOOK);
    });
    if (row === lines.length - 1) return;
    if (/^[)\]}]/.test(lines[row + 1]) && open.at(-1).endsLine) {
      // The editor has given that bracket its line already.
      keys.push('ArrowRight', 'Home');
    } else {
      // Straight after a word, Enter accepts a suggestion in every language, and starts no line.
      keys.push(...(/\w$/.test(line) ? [' '] : []), 'Enter');
    }
  });
  return keys;
}

/**
 * A key waits until the page has taken the one before. Returns the mean time that a key took, in milliseconds.
 *
 * On a busy machine a word can end before its suggestions come, which hides every fault. A typist who `hesitates` gives
 * them time before a key that would accept one.
 */
export async function type(page, script, { msPerKey, hesitates = false }) {
  const keys = keysFor(script);
  let typingMs = 0;
  for (const [index, key] of keys.entries()) {
    if (hesitates && '.(,;'.includes(key) && /^[A-Za-z]$/.test(keys[index - 1])) await waitForSuggestions(page);
    if (key === LOOK) {
      await closeBraceIfOpen(page);
      continue;
    }
    const start = performance.now();
    const pause = sleep(msPerKey);
    await (key.length === 1 ? page.keyboard.type(key) : page.keyboard.press(key));
    await pause;
    typingMs += performance.now() - start;
  }
  return typingMs / keys.length;
}

/** Some words have none. */
async function waitForSuggestions(page) {
  await page.evaluate(async limit => {
    const { document, performance, setTimeout } = globalThis;
    const end = performance.now() + limit;
    do await new Promise(resolve => setTimeout(resolve, 50));
    while (performance.now() < end && !document.querySelector('.suggest-widget.visible'));
  }, HESITATION_MS);
}

/** The editor closes no bracket on a new line until it has coloured the line above, which a busy machine delays. */
async function closeBraceIfOpen(page) {
  const text = await page.evaluate(async () => {
    const { document, requestAnimationFrame } = globalThis;
    await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return document.querySelector('.monaco-editor.focused .view-lines').textContent;
  });
  if (text.split('{').length === text.split('}').length) return;
  await page.keyboard.type('}');
  await page.keyboard.press('ArrowLeft');
}
