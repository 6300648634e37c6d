import js from '@eslint/js';

// The functions that tree-sitter gives to a grammar.
const DSL = ['alias', 'choice', 'field', 'grammar', 'optional', 'prec', 'repeat', 'repeat1', 'reserved', 'seq', 'token'];

export default [
  js.configs.recommended,
  {
    files: ['grammar/grammar.js'],
    languageOptions: { globals: Object.fromEntries(DSL.map(name => [name, 'readonly'])) },
    // Tree-sitter compiles patterns with Rust's regex syntax, where a `[` inside a class needs its backslash.
    rules: { 'no-useless-escape': ['error', { allowRegexCharacters: ['['] }] },
  },
];
