import { type Area, DOMAIN_FILE, STORE_FILE } from '../area/area';
import { digestOf, readDataFile, readOptionalObject } from '../area/data-files';
import { WorkTree } from '../area/tree/work-tree';
import type { AreaDrift, Change } from '../drift/types';
import { MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import { hashesOf, isAmong } from '../graph/content-hash';
import {
  type DomainGraph,
  findStaleSteps,
  listSteps,
  parseDomainGraph,
  type StaleStep,
} from '../graph/domain';
import { Store } from '../graph/store';
import { judgeSummary } from '../graph/tags';
import type { Cache, Slot } from '../system/cache';
import { decodeText } from '../system/encoding';
import { pathKey } from '../system/paths';
import { judgeChanges, type Judgement, type JudgeOptions } from './levels';

/** For each file that has steps, the hash of the text to which their lines refer. */
export type StepTexts = ReadonlyMap<string, string>;

export interface Domain {
  readonly graph: DomainGraph;
  readonly texts: StepTexts;
}

/**
 * The plugin derives a domain graph from the graph of code, so one that is met for the first time describes
 * the fingerprinted texts. That is remembered, since the plugin's next run moves the fingerprints on alone.
 */
export function openDomain(
  bytes: Buffer | undefined,
  cache: Cache,
  readStore: () => Store,
): Domain | undefined {
  const graph = bytes && parseDomainGraph(decodeText(bytes));
  if (!graph) return undefined;
  const known = findSlot(cache).read(digestOf(bytes));
  if (known) return { graph, texts: known };
  const store = readStore();
  const texts = new Map<string, string>();
  for (const { file } of listSteps(graph)) {
    const hash = store.get(file)?.hash;
    if (hash) texts.set(file, hash);
  }
  rememberStepTexts(bytes, cache, texts);
  return { graph, texts };
}

export function rememberStepTexts(domain: Buffer, cache: Cache, texts: StepTexts): void {
  findSlot(cache).write(digestOf(domain), texts);
}

function findSlot(cache: Cache): Slot<StepTexts> {
  return cache.slot('step texts');
}

/**
 * The steps of the domain graph whose file is gone, or has changed in structure.
 * @param judgements Those of the drift's own changes.
 */
export async function readStaleSteps(
  drift: AreaDrift,
  judgements: ReadonlyMap<string, Judgement>,
  cache: Cache,
  options: JudgeOptions,
): Promise<StaleStep[]> {
  const { area, state } = drift;
  const readStore = (): Store => new Store(readOptionalObject(area, STORE_FILE));
  const domain = state === 'unknown' ? undefined : openDomain(tryRead(area), cache, readStore);
  if (!domain) return [];
  const tree = new WorkTree(area.dir);
  const drifted = new Map(drift.changes.map((change) => [pathKey(change.from ?? change.path), change]));

  const edits = new Map<string, Change>();
  for (const [file, graphHash] of domain.texts) {
    const own = drifted.get(file);
    const bytes = own ? undefined : tree.tryRead(file, MAX_OUTLINE_BYTES);
    const hashes: readonly string[] = own?.hashes ?? (bytes ? hashesOf(bytes) : []);
    if (hashes.length === 0 || isAmong(hashes, graphHash)) continue;
    const kind = own?.from ? 'moved' : 'modified';
    edits.set(file, own?.graphHash === graphHash ? own : { path: file, ...own, kind, hashes, graphHash });
  }
  const unjudged = [...edits].flatMap(([file, change]) => (change === drifted.get(file) ? [] : change));
  const judged = new Map([
    ...judgements,
    ...(await judgeChanges({ ...drift, changes: unjudged }, cache, options)),
  ]);

  return findStaleSteps(domain.graph, ({ node, file }) => {
    if (isGone(tree, drifted.get(file)?.path ?? file)) return 'gone';
    const edit = edits.get(file);
    const isStructural = edit !== undefined && (judged.get(edit.path)?.details.length ?? 0) > 0;
    return isStructural || judgeSummary(node) === 'outdated' ? 'changed' : undefined;
  });
}

/** A model wrote the path, so it may be one that no file can have, or in the other Unicode form. */
function isGone(tree: WorkTree, file: string): boolean {
  try {
    return [file, file.normalize('NFD')].every((name) => ['absent', 'blocked'].includes(tree.readKind(name)));
  } catch {
    return true;
  }
}

function tryRead(area: Area): Buffer | undefined {
  try {
    return readDataFile(area, DOMAIN_FILE);
  } catch {
    return undefined;
  }
}
