import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, test } from 'node:test';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';

/** @typedef {{ text: string, scopes: string[] }} Token */

const require = createRequire(import.meta.url);
await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));

/** @type {{ scopeName: string, path: string, injectTo?: string[] }[]} */
const shipped = require('../package.json').contributes.grammars;
const standIn = { scopeName: 'source.angelscript', path: 'test/base.tmLanguage.json' };

/**
 * Wires the grammars up from the manifest, as VS Code does.
 * @param {string} root
 * @param {typeof shipped} installed
 * @returns {Promise<(source: string) => Token[]>}
 */
async function tokenizer(root, installed) {
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async scope => {
      const found = installed.find(grammar => grammar.scopeName === scope);
      return found && textmate.parseRawGrammar(readFileSync(require.resolve(`../${found.path}`), 'utf8'), found.path);
    },
    getInjections: scope =>
      installed.filter(grammar => grammar.injectTo?.some(to => `${scope}.`.startsWith(`${to}.`))).map(grammar => grammar.scopeName),
  });
  const grammar = await registry.loadGrammar(root);
  assert.ok(grammar);
  return source => {
    let state = textmate.INITIAL;
    return source.split('\n').flatMap(line => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens
        .map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex).trim(), scopes }))
        .filter(token => token.text !== '');
    });
  };
}

/**
 * The text of the tokens that are in `scope`.
 * @param {Token[]} tokens
 * @param {string} scope
 * @returns {string}
 */
function textIn(tokens, scope) {
  return tokens.filter(token => token.scopes.some(name => name.startsWith(scope))).map(token => token.text).join(' ');
}

const SCOPES = {
  captures: 'variable.other.constant.capture',
  parameters: 'variable.parameter.lambda',
  specifiers: 'storage.modifier.lambda',
  all: 'storage.modifier.capture.default',
  self: 'variable.language.this',
  result: 'meta.lambda.result',
  types: 'entity.name.type',
  brackets: 'punctuation.definition.capture',
  numbers: 'constant.numeric',
  comments: 'comment',
};

/** @type {[string, Partial<Record<keyof SCOPES, string>>][]} */
const LAMBDAS = [
  ['Add([]() {});', { brackets: '[ ]', captures: '' }],
  ['Add([A, B](int C, FVector D) { E; });', { captures: 'A B', parameters: 'C D', types: 'FVector' }],
  ['Add([=, this] {});', { all: '=', self: 'this', captures: '' }],
  ['Add([&, &A] {});', { captures: 'A' }],
  ['Add([int A, const TMap<FName, FText> B, int[] C] {});', { captures: 'A B C', types: 'TMap FName FText' }],
  ['Add([A = Max(B, C[1]), FVector D = E] {});', { captures: 'A D', all: '', numbers: '1', brackets: '[ ]' }],
  ['Add([A = "],", B = TMap<X, Y>(), C = D ? 1 : 2, E] {});', { captures: 'A B C E' }],
  ['Add([A = [B](int C) { return B; }, D] {});', { captures: 'A B D', parameters: 'C' }],
  ['Add([](const TMap<X, Y>&in A, Z@ B, int C = Max(D, 1)) {});', { parameters: 'A B C', numbers: '1' }],
  ['Add([](FVector, const FName, int&out) {});', { parameters: '', types: 'FVector FName' }],
  ['Add([A]() once mutable -> TArray<int> { once(); });', { specifiers: 'once mutable', result: '-> TArray < int >' }],
  ['Add([A] latest {});', { captures: 'A', specifiers: 'latest' }],
  ['Add([A] once {});', { captures: 'A', specifiers: 'once' }],
  ['Add([A] -> bool {});', { captures: 'A', result: '-> bool' }],
  ['auto F = [A] { return [B] { Add(1, [C] {}); }; };', { captures: 'A B C' }],
  ['F = X ? [A] {} : [B] {};', { captures: 'A B' }],
  ['[A](int B) {}(1);', { captures: 'A', parameters: 'B' }],
  ['X = 1 + [A] {}() * [B] {}();', { captures: 'A B' }],
  ['Add(@[A] {});', { captures: 'A' }],
  ['Add(/* a */ [ // b\n  A]() {});', { captures: 'A', comments: '/* a */ // b' }],
  ['Add([A /* a */, B] /* b */ (int C) /* c */ once {});', { captures: 'A B', parameters: 'C', specifiers: 'once' }],
  ['Add([A,\n  B = 1]\n  (int C,\n  int D)\n  once\n  -> bool\n{\n});', { captures: 'A B', parameters: 'C D', specifiers: 'once', result: '-> bool' }],
  ['Add(\n  [\n    A, // a\n    B\n  ]\n  {});', { captures: 'A B', comments: '// a' }],
  ['Add(1, // a\n\n  // b\n  [A]\n  {});', { captures: 'A', comments: '// a // b' }],
  ['auto F =\n  [A]\n  {};', { captures: 'A' }],
];

const OTHER_CODE = [
  'a[0](1);',
  'a [i] (j);',
  'a[i][j](k);',
  'Get()[i](j);',
  'a\n  [i](j);',
  'a\n  [0](1)\n  .b();',
  'int[](3);',
  'Add(int[](3), array<int>[](3));',
  'int[] a = {1, 2};',
  'Add(Foo@[](3));',
  'Add(/* a */ b /* c */ [i](j));',
  'myreturn[i](j);',
  'if (a[i]) {}',
  '[Editable] int a;',
  '[Range(0, 1)]\nvoid F() {}',
  '[Editable,\n Hidden]\nint a;',
  'class A { [Editable] [Hidden] int a; }',
  'enum E { A, [Hidden] B,\n  [Hidden] C }',
  '// Add([A]() {});',
  '/*\nAdd([A]() {});\n*/',
  'Log("Add([A]() {});");',
  'Add(1, // a,\n  2,\n  /* b */ "c");',
  'int once = mutable;',
];

const HALF_TYPED = ['Add([', 'Add([A', 'Add([A, );', 'Add([A = Max(', 'Add([A](int', 'Add([A]() ->', 'Add([TArray<', 'Add([A]'];

const SETUPS = [
  { name: 'under another base grammar', root: standIn.scopeName, others: [standIn] },
  { name: 'under the fallback, with another base grammar installed', root: 'source.angelscript.fallback', others: [standIn] },
  { name: 'alone', root: 'source.angelscript.fallback', others: [] },
];

for (const { name, root, others } of SETUPS) {
  const tokenize = await tokenizer(root, [...shipped, ...others]);
  const withoutInjection = await tokenizer(root, [...shipped.filter(grammar => !grammar.injectTo), ...others]);

  describe(name, () => {
    for (const [source, expected] of LAMBDAS) {
      test(`colours ${JSON.stringify(source)}`, () => {
        const tokens = tokenize(`${source}\nAfter`);
        for (const [part, text] of Object.entries(expected)) {
          assert.equal(textIn(tokens, SCOPES[/** @type {keyof SCOPES} */ (part)]), text, part);
        }
        assert.deepEqual(tokens.at(-1), { text: 'After', scopes: [root] });
      });
    }

    for (const source of OTHER_CODE) {
      test(`leaves ${JSON.stringify(source)} alone`, () => {
        const tokens = tokenize(source);
        assert.equal(textIn(tokens, 'meta.lambda'), '');
        for (const scope of ['comment', 'string', 'constant', 'keyword']) {
          const squeezed = (/** @type {Token[]} */ found) => textIn(found, scope).replaceAll(' ', '');
          assert.equal(squeezed(tokens), squeezed(withoutInjection(source)), scope);
        }
      });
    }

    for (const source of HALF_TYPED) {
      test(`recovers from ${JSON.stringify(source)} by the end of the next statement`, () => {
        assert.deepEqual(tokenize(`${source}\nNext = 1;\nAfter`).at(-1), { text: 'After', scopes: [root] });
      });
    }

    test('colours the word that makes a delegate owning, and no variable of that name', () => {
      assert.equal(textIn(tokenize('delegate void FStep(int owning) owning;'), 'storage.modifier'), 'owning');
    });

    test('leaves a body to the base grammar', () => {
      assert.deepEqual(tokenize('Add([A] {\nreturn "a" + 1;\n});').slice(-5), withoutInjection('{\nreturn "a" + 1;\n});').slice(-5));
    });
  });
}

test('the fallback gives way to another base grammar', async () => {
  const tokenize = await tokenizer('source.angelscript.fallback', [...shipped, standIn]);
  assert.deepEqual(tokenize('return')[0]?.scopes, ['source.angelscript.fallback', 'keyword.base']);
});
