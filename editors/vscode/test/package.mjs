// Packages the extension for the tests in a browser.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import process from 'node:process';
import { TARGET, VSIX } from './editor.mjs';

const program = ['--program', join(TARGET, 'debug/asl'), '--platform', `${process.platform}-${process.arch}`];
execFileSync(process.execPath, ['package.mjs', ...program, '--out', VSIX], { cwd: join(import.meta.dirname, '..') });
