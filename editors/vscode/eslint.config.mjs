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
});
