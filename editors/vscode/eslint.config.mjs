import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig({ ignores: ['dist'] }, js.configs.recommended, {
  files: ['test/stand-in/*.cjs'],
  languageOptions: { globals: { setTimeout: 'readonly' } },
}, {
  files: ['src/**/*.ts'],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { '@typescript-eslint/explicit-function-return-type': 'error' },
}, {
  files: ['src/**/*.ts'],
  ignores: ['src/messages.ts'],
  rules: {
    'no-restricted-properties': ['error', ...['showInformationMessage', 'showWarningMessage', 'showErrorMessage'].map(property => (
      { property, message: 'Use messages.ts, which keeps the text of a script from becoming a link.' }))],
  },
});
