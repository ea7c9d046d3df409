import { GRAPH_FILE, META_FILE, SCAN_FILE, STORE_FILE } from '../area/area';
import {
  computeSeal,
  type DataFiles,
  type Edition,
  parseOptionalObject,
  versionId,
  versionOf,
} from '../area/data-files';
import { FORMAT_VERSION, Store } from '../graph/store';
import { decodeText } from '../system/encoding';
import { isObject, type JsonObject } from '../system/json';

/** How much of a file shows its layout. */
const SAMPLE_BYTES = 200;

export interface Content extends Edition {
  readonly scan: JsonObject | undefined;
  readonly commit: string | null;
  /** A model was at work, so the graph's age starts anew. */
  readonly analyzed: boolean;
}

/** The bytes that replace `old`, and what they hold. A file whose content is the same keeps its bytes. */
export function renderFiles(old: DataFiles, content: Content): { files: DataFiles; edition: Edition } {
  const { scan, commit, analyzed } = content;
  const now = new Date().toISOString();
  const stamp = (value: JsonObject, onAnalysis: JsonObject): JsonObject => ({
    ...value,
    ...(analyzed && onAnalysis),
    ...(commit && { gitCommitHash: commit }),
  });
  const { project } = content.graph;
  const graph = isObject(project)
    ? { ...content.graph, project: stamp(project, { analyzedAt: now }) }
    : content.graph;
  const store = new Store(stamp(content.store.raw, { generatedAt: now }));
  const render = (bytes: Buffer | undefined, value: JsonObject): Buffer => {
    const rendered = formatLike(bytes, value);
    return bytes?.equals(rendered) ? bytes : rendered;
  };
  const files = {
    ...old,
    [GRAPH_FILE]: render(old[GRAPH_FILE], graph),
    [STORE_FILE]:
      store.entries.size + store.pending.length > 0 ? render(old[STORE_FILE], store.raw) : undefined,
    [SCAN_FILE]: scan && render(old[SCAN_FILE], scan),
  };

  const analyzedFiles = store.entries.size;
  const oldMeta = parseOptionalObject(old[META_FILE]);
  const meta =
    Object.keys(oldMeta).length > 0
      ? oldMeta
      : { lastAnalyzedAt: now, gitCommitHash: '', version: FORMAT_VERSION, analyzedFiles };
  const sealed = {
    ...stamp(meta, { lastAnalyzedAt: now, analyzedFiles }),
    seal: computeSeal(versionId(versionOf(files))),
  };
  return { files: { ...files, [META_FILE]: render(old[META_FILE], sealed) }, edition: { graph, store } };
}

/** JSON laid out like the file that it replaces, so that a committed file gets a small diff. */
export function formatLike(original: Buffer | undefined, value: unknown): Buffer {
  const start = original ? decodeText(original.subarray(0, SAMPLE_BYTES)) : '';
  const indent = /^\s*\{"/.test(start) ? '' : (/^\s*\{\r?\n([ \t]+)"/.exec(start)?.[1] ?? '  ');
  const hasLastLineEnd = !original?.length || original.at(-1) !== '}'.charCodeAt(0);
  const text = JSON.stringify(value, null, indent) + (hasLastLineEnd ? '\n' : '');
  return Buffer.from(/^[^\n]*\r\n/.test(start) ? text.replaceAll('\n', '\r\n') : text);
}
