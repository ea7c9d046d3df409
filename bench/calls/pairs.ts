import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { AreaFiles } from '../../src/facts/imports/area-files';
import { Imports } from '../../src/facts/imports/import-map';
import { isLinked, Linker } from '../../src/facts/links/link';
import { qualifiedName } from '../../src/facts/outline/kinds';
import { outlineFile } from '../../src/facts/outline/outliner';
import { worthANode } from '../../src/facts/skeleton';

const MANIFEST =
  /(^|\/)(package\.json|[tj]sconfig.*\.json|go\.mod|pubspec\.yaml|pyproject\.toml|setup\.py|Cargo\.toml)$/;

/**
 * Holds a folder's links against a compiler's, by pairs of nodes. Each of the compiler's rows is
 * `[type, path, line, path, line]`. If there are rows `['read', path]`, only those files count.
 */
export async function comparePairs(root, rows) {
  const files = await readFiles(root);
  const nodes = new Map(files.all.map(({ path, outline }) => [path, outline ? worthANode(outline) : []]));
  const read = new Set(rows.flatMap(([type, file]) => (type === 'read' ? file : [])));
  const name = (file, node) => node && `${file}:${qualifiedName(node)}`;
  const atLine = (file, line) =>
    name(
      file,
      nodes.get(file)?.findLast(({ lineRange: [first, last] }) => first <= line && line <= last),
    );
  const atSite = ({ path, holders }) =>
    name(
      path,
      holders.find((holder) => nodes.get(path).includes(holder)),
    );
  const pair = (type, file, from, to) => (to && from !== to ? `${type} ${from ?? file} -> ${to}` : []);

  const expected = new Set(
    rows.flatMap(([type, file, line, target, targetLine]) =>
      nodes.has(file) ? pair(type, file, atLine(file, line), atLine(target, targetLine)) : [],
    ),
  );
  const linker = new Linker(files, new Imports({ root, dir: root, name: '.' }, files));
  const found = new Set(
    files.all
      .filter(({ path }) => read.size === 0 || read.has(path))
      .flatMap((source) => linker.linksFrom(source))
      .flatMap(({ type, from, to }) => pair(type, from.path, atSite(from), atSite(to))),
  );
  return ['calls', 'inherits', 'implements'].map((type) => {
    const [truth, ours] = [expected, found].map((pairs) =>
      [...pairs].filter((text) => text.startsWith(type)),
    );
    const wrong = ours.filter((text) => !expected.has(text));
    const missed = truth.filter((text) => !found.has(text));
    const [precision, recall] = [1 - wrong.length / ours.length, 1 - missed.length / truth.length];
    return { type, pairs: truth.length, precision, recall, wrong, missed };
  });
}

async function readFiles(root) {
  const sources = [];
  for (const file of glob.sync('**', { cwd: root, ignore: ['**/node_modules'] }).sort()) {
    if (!isLinked(file) && !MANIFEST.test(file)) continue;
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    const { outline } = await outlineFile(file, text, { withReferences: true });
    sources.push({ path: file, text, outline, words: () => new Set(text.match(/\w+/g)) });
  }
  return new AreaFiles(sources, '.');
}
