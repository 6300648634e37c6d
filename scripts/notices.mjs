// Prints the licences of all that the command and the C library link, for the Rust target that is its argument.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import process from 'node:process';

const target = process.argv[2] ?? '';

/** @param {string[]} words */
function cargo(...words) {
  return execFileSync('cargo', [...words, '--locked', '--features', 'capi'], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

const tree = cargo('tree', '--target', target, '--edges', 'normal,no-proc-macro', '--prefix', 'none', '--format', '{p}');
const linked = new Set(tree.split('\n').map(line => line.split(' ').slice(0, 2).join(' ')));

/** @type {{ packages: { name: string, version: string, license: string, source: string | null, manifest_path: string, authors: string[] }[] }} */
const { packages } = JSON.parse(cargo('metadata', '--format-version', '1', '--filter-platform', target));

/**
 * Each text once, with all that it covers.
 * @type {Map<string, string[]>}
 */
const texts = new Map();

/**
 * @param {string} subject
 * @param {string} text
 */
function add(subject, text) {
  texts.set(text, [...texts.get(text) ?? [], subject]);
}

for (const { name, version, license, source, manifest_path: manifest, authors } of packages) {
  if (!source || !linked.has(`${name} v${version}`)) continue;
  // The C code that a crate brings along has licences of its own, further down.
  const paths = readdirSync(dirname(manifest), { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile()).map(entry => join(entry.parentPath, entry.name));
  const files = paths.filter(path => /^(licen[cs]e|copying|notice|unlicense)(?!.*\.rs$)/i.test(basename(path)));
  for (const file of files.sort()) add(`${name} ${version} (${license})`, readFileSync(file, 'utf8'));
  if (files.length === 0) {
    add(`${name} ${version} (${license})`, `By ${authors.join(', ') || `the authors of ${name}`}, under the licence named above, whose text is in this file.`);
  }
}
add('The standard library of Rust (MIT OR Apache-2.0)', 'By the Rust Project Developers, under the licences named above, whose texts are in this file.');
if (target.endsWith('windows-gnu')) {
  add('The runtime of MinGW-w64', readFileSync('/usr/share/doc/mingw-w64-common/copyright', 'utf8'));
}
for (const [text, subjects] of texts) process.stdout.write(`${'='.repeat(80)}\n${subjects.join('\n')}\n\n${text.trim()}\n\n`);
