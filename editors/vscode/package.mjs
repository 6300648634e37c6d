// Makes the .vsix.
//
//   node package.mjs [--program ASL --platform PLATFORM [--notices FILE]] [--out FILE]
//
// With no program the package suits every platform, and looks for `asl` on PATH.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const { values } = parseArgs({
  options: { program: { type: 'string' }, platform: { type: 'string' }, notices: { type: 'string' }, out: { type: 'string', default: 'asl.vsix' } },
});
if (!values.program !== !values.platform) throw new Error('--program and --platform, such as win32-x64, go together');

const { metafile } = await build({
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.js',
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node18',
  external: ['vscode'],
});

copyFileSync('../../LICENSE', 'LICENSE');

// Bundling drops the licences of the packages that it takes in, and they ask to be kept.
const folders = new Set(Object.keys(metafile.inputs).flatMap(input => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
const notices = [...folders].sort().map(folder => {
  const licence = readdirSync(folder).find(name => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} is bundled but has no licence file`);
  return `${folder.replace(/^.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${licence}`, 'utf8')}`;
});
if (values.notices) notices.push(readFileSync(values.notices, 'utf8'));
writeFileSync('dist/NOTICES.txt', notices.join('\n\n'));

rmSync('bin', { recursive: true, force: true });
mkdirSync('bin');
if (values.program) copyFileSync(values.program, values.platform?.startsWith('win32') ? 'bin/asl.exe' : 'bin/asl');
else writeFileSync('bin/README.txt', 'This package holds no asl, and uses the one on PATH.\n');

await createVSIX({ packagePath: values.out, target: values.platform, dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false });
