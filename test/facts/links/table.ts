import { expect, it } from 'vitest';
import { AreaFiles } from '../../../src/facts/imports/area-files';
import { Imports } from '../../../src/facts/imports/imports';
import { Linker } from '../../../src/facts/links/link';
import { qualifiedName } from '../../../src/facts/outline/kinds';
import { outlineFile } from '../../../src/facts/outline/outliner';

/** An area in memory. `touched` collects the files whose outline was asked for. */
export async function openArea(texts: Record<string, string>) {
  const touched = new Set();
  const sources = [];
  for (const [path, text] of Object.entries(texts)) {
    const { outline } = await outlineFile(path, text, { withReferences: true, timeLimitMs: 100_000 });
    sources.push({
      path,
      text,
      words: () => new Set(text.match(/\w+/g)),
      get outline() {
        touched.add(path);
        return outline;
      },
    });
  }
  const files = new AreaFiles(sources, '.');
  const linker = new Linker(files, new Imports({ root: import.meta.dirname, name: '.' }, files));
  return { files, linker, touched };
}

/** A site's innermost declaration, after its file unless that is the given one. */
export function describeSite({ path, holders: [holder] }, home) {
  return [path === home ? '' : `${path}:`, holder ? qualifiedName(holder) : 'top'].join('');
}

/** The links from the first of the files, each as `from calls to`. */
export async function findLinks(texts: Record<string, string>) {
  const { files, linker } = await openArea(texts);
  const [first] = files.all;
  return linker
    .linksFrom(first)
    .map(({ type, from, to }) => `${describeSite(from, first.path)} ${type} ${describeSite(to, first.path)}`)
    .sort();
}

/** Each row has a rule, a text or several files, and all the links from the first file. */
export function check(path: string, rows: [string, string | Record<string, string>, string[]][]) {
  it.each(rows)(`${path}: %s`, async (_, files, links) => {
    expect(await findLinks(typeof files === 'string' ? { [path]: files } : files)).toEqual(links.toSorted());
  });
}
