import type { Edition } from '../area/data-files';
import { categoryOf, languageIdOf } from '../area/file-kinds';
import { WorkTree } from '../area/tree/work-tree';
import { indexFiles } from '../graph/parts';
import { groupBy } from '../system/collections';
import { countLines } from '../system/encoding';
import { isArray, isObject, type JsonObject, objectsOf, stringsOf, textOf } from '../system/json';
import { pathKey } from '../system/paths';
import { compareText } from '../system/text';
import type { Draft } from './draft';

// `intermediate/scan-result.json` lists the files that the plugin's incremental run may analyse.

const MAX_COUNTED_BYTES = 64 * 2 ** 20;
const SIZES = [
  [30, 'small'],
  [150, 'moderate'],
  [500, 'large'],
] as const;

/**
 * Lists the next graph's files, and those that are still new: the plugin analyses no others.
 * @param changed The files whose entries are written anew, as `pathKey`s; undefined for all.
 */
export function updateScanResult(
  { area, drift }: Draft,
  old: JsonObject,
  { graph, store }: Edition,
  changed: ReadonlySet<string> | undefined,
): JsonObject {
  if ('files' in old && !isArray(old.files)) return old;
  const tree = new WorkTree(area.dir);
  const listed = new Map(objectsOf(old.files).map((entry) => [textOf(entry.path), entry]));
  const pending = new Set(store.pending);
  const gone = new Set([...listed.keys()].filter((file) => pending.has(pathKey(file)) && !tree.stat(file)));
  const lines = new Map<string, number>();
  for (const [file, { raw }] of store.entries)
    if (changed?.has(pathKey(file)) !== false && isObject(raw))
      lines.set(file, Math.max(0, Number(raw.totalLines ?? 0) - 1));
  for (const { path } of drift.changes.filter((change) => change.kind === 'added' && !store.get(change.path)))
    lines.set(path, countLines(tree.tryRead(path, MAX_COUNTED_BYTES) ?? Buffer.alloc(0)));

  const hasNews = [...lines.keys()].some((file) => !listed.has(file));
  for (const [file, sizeLines] of lines) {
    const described = { path: file, language: languageIdOf(file), sizeLines, fileCategory: categoryOf(file) };
    listed.set(file, { ...described, ...listed.get(file), sizeLines });
  }
  const files = [...listed].filter(([file]) => !gone.has(file));
  if (hasNews) files.sort(([a], [b]) => compareText(a, b));

  const findFile = indexFiles(graph.nodes);
  const edges = groupBy(graph.edges, ({ type, source }) =>
    type === 'imports' ? findFile(source) : undefined,
  );
  const imports = new Map(Object.entries(isObject(old.importMap) ? old.importMap : {}));
  for (const file of lines.keys())
    imports.set(
      file,
      [...new Set(edges.get(pathKey(file))?.flatMap(({ target }) => findFile(target) ?? []))].sort(),
    );
  const importMap = [...imports].flatMap(([file, targets]) =>
    gone.has(file) ? [] : [[file, stringsOf(targets).filter((target) => !gone.has(target))] as const],
  );
  return {
    ...old,
    files: files.map(([, entry]) => entry),
    totalFiles: files.length,
    ...(!('files' in old) && {
      filteredByIgnore: 0,
      estimatedComplexity: SIZES.find(([most]) => files.length <= most)?.[1] ?? 'very-large',
    }),
    ...((isObject(old.importMap) || !('files' in old)) && { importMap: Object.fromEntries(importMap) }),
  };
}
