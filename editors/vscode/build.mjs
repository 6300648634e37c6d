// Makes the files that the .vsix holds and the repository does not.
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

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
writeFileSync('dist/NOTICES.txt', notices.join('\n\n'));
