import { isDeepStrictEqual } from 'node:util';
import { GRAPH_FILE, META_FILE, SCAN_FILE, STORE_FILE } from '../area/area';
import { type DataFiles, parseOptionalObject, SAVED_FILES, type SavedFile } from '../area/data-files';
import type { Graph } from '../graph/model';
import type { Store } from '../graph/store';
import { isObject, type JsonObject } from '../system/json';
import { decodeText } from '../system/text';

/** The version of the plugin's formats that new files get. */
export const FORMAT_VERSION = '1.0.0';

export interface Content {
  readonly graph: Graph;
  readonly store: Store;
  readonly scan: JsonObject | undefined;
  readonly commit: string | null;
  /** A model was at work, so the graph's age starts anew. */
  readonly analyzed: boolean;
}

/** The bytes that replace `old`. A file whose content is the same keeps its bytes. */
export function renderFiles(old: DataFiles, content: Content): DataFiles {
  const values = valuesOf(content, parseOptionalObject(old[META_FILE]));
  return Object.fromEntries(
    SAVED_FILES.map((name) => {
      const [value, bytes] = [values[name], old[name]];
      const same = bytes && isDeepStrictEqual(value, parseOptionalObject(bytes));
      return [name, same ? bytes : value && formatLike(bytes, value)];
    }),
  );
}

function valuesOf(
  { graph, store, scan, commit, analyzed }: Content,
  oldMeta: JsonObject,
): Record<SavedFile, JsonObject | undefined> {
  const now = new Date().toISOString();
  const stamped = (value: JsonObject, onAnalysis: JsonObject): JsonObject => ({
    ...value,
    ...(analyzed && onAnalysis),
    ...(commit && { gitCommitHash: commit }),
  });
  const analyzedFiles = store.entries.size;
  const newMeta = { lastAnalyzedAt: now, gitCommitHash: '', version: FORMAT_VERSION, analyzedFiles };
  const hasEntries = store.entries.size + store.pending.length > 0;
  return {
    [GRAPH_FILE]: isObject(graph.project)
      ? { ...graph, project: stamped(graph.project, { analyzedAt: now }) }
      : graph,
    [STORE_FILE]: hasEntries ? stamped(store.raw, { generatedAt: now }) : undefined,
    [SCAN_FILE]: scan,
    [META_FILE]: stamped(Object.keys(oldMeta).length > 0 ? oldMeta : newMeta, {
      lastAnalyzedAt: now,
      analyzedFiles,
    }),
  };
}

/** JSON laid out like the file that it replaces, so that a committed file gets a small diff. */
function formatLike(original: Buffer | undefined, value: unknown): Buffer {
  const sample = original ? decodeText(original) : '';
  const indent = /^\s*\{"/.test(sample) ? '' : (/^\s*\{\r?\n([ \t]+)"/.exec(sample)?.[1] ?? '  ');
  const text = JSON.stringify(value, null, indent) + (sample === '' || sample.endsWith('\n') ? '\n' : '');
  return Buffer.from(/^[^\n]*\r\n/.test(sample) ? text.replaceAll('\n', '\r\n') : text);
}
