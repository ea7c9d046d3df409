import { categoryOf } from '../../area/file-kinds';
import type { Edition } from '../../area/data-files';
import { isResolverConfig } from '../../facts/imports/configs';
import { FREELY_NAMED } from '../../facts/imports/qualified';
import { digestStructure } from '../../facts/nodes/items';
import { signaturesOf } from '../../facts/outline/signatures';
import type { Scan } from '../../facts/scan';
import type { Source } from '../../facts/source';
import { hashesOf, isAmong } from '../../graph/content-hash';
import type { Graph } from '../../graph/model';
import { moveFiles, type Moves } from '../../graph/move';
import { NO_PART } from '../../graph/parts';
import { spliceParts } from '../../graph/splice';
import { isMereHash, newEntry, type Store } from '../../graph/store';
import type { Memory } from '../../memory/memory';
import type { TextName } from '../../memory/texts';
import { isObject, type JsonObject } from '../../system/json';
import { pathKey } from '../../system/paths';
import { describeText, findCandidates, shareAmongDuplicates } from './describe';
import { relink, reviveEdges } from './relink';
import { findAffected, listWhole, NO_TRAILS, type Trails, updateTrails } from './trails';
import { Workpiece } from './workpiece';

/** A file whose present text the next graph describes. */
export interface Take {
  readonly path: string;
  /** Its path in the graph at hand, if it has moved. */
  readonly from?: string | undefined;
  /** The hash of a text that memory knows, and from which this one differs only cosmetically. */
  readonly recalled?: string | undefined;
  /**
   * No one has asked for it, so it gets no node for what a model passed over: that would invite paying again.
   */
  readonly isSparing?: boolean;
}

export interface Plan {
  readonly takes: readonly Take[];
  readonly removals: readonly string[];
  /** Files whose fingerprinted text is not to be had, so that their facts cannot be worked out again. */
  readonly frozen?: ReadonlySet<string>;
  /** A model's answers since this time replace whatever else is known of their texts. */
  readonly paidSince?: number | undefined;
}

/** All that assembly reads. It writes nothing. */
export interface Materials {
  /** The texts that the next graph describes, and the files that it leaves out. */
  readonly scan: Scan;
  readonly memory: Memory;
  /** Those of the graph at hand. They spare work, and change no fact. */
  readonly trails?: Trails;
  /** Those of the earlier texts that are to be had, by hash. */
  readonly readTexts: (wanted: readonly TextName[]) => Promise<ReadonlyMap<string, Buffer>>;
}

/** The next graph and its fingerprints. */
export interface Assembly extends Edition {
  /** The files whose parts may differ from those of the graph at hand, as `pathKey`s. */
  readonly touched: ReadonlySet<string>;
  readonly trails: Trails;
}

/** How the taken and the removed files differ from what the graph had. Files are `pathKey`s. */
interface Differences {
  /** They have come, gone, or changed their structure or their nodes. */
  readonly reshaped: ReadonlySet<string>;
  /** More than their comments and spacing has changed. */
  readonly recoded: ReadonlySet<string>;
}

/** From the graph at hand, the facts and what memory recalls, the next graph. */
export async function assemble(atHand: Edition, plan: Plan, materials: Materials): Promise<Assembly> {
  const { scan, memory, trails = NO_TRAILS } = materials;
  const { store } = atHand;
  const sources = plan.takes.flatMap(({ path }) => scan.files.get(path) ?? []);
  const moves = findMoves(store, plan, scan);
  const origins = new Map([...moves].map(([from, to]) => [pathKey(to), from]));
  const piece = new Workpiece(moveFiles(clearDestinations(atHand.graph, moves), moves));
  const { reshaped, recoded } = await describeFiles(piece, sources, { store, plan, origins }, materials);
  reviveEdges(piece, memory);

  const taken = new Set(sources);
  const whole = listWhole(trails);
  const hasNewConfig = [...recoded, ...moves.keys()].some(isResolverConfig);
  const affected = findAffected(trails, scan, {
    recoded: new Set([...recoded].flatMap((file) => scan.files.get(file)?.path ?? [])),
    isReshaped: reshaped.size > 0,
    isRewired: hasNewConfig || [...reshaped].some((file) => FREELY_NAMED.test(file)),
  });
  const candidates = [...new Set([...affected, ...sources])];
  const linked = candidates.filter(
    ({ path }) => piece.findNodes(pathKey(path)).length > 0 && !plan.frozen?.has(path),
  );
  const isWhole = (source: Source): boolean => taken.has(source) || whole.has(source.path);
  const reach = { isWhole, reshaped, moved: new Set(origins.keys()), hasNewConfig };
  const relinked = await scan.compute(() => relink(scan, linked, piece, reach), linked);
  for (const [file, part] of relinked.changed) piece.setPart(file, part);

  // A hash that only git's copy gave becomes a whole fingerprint with the first save.
  const isMere = (source: Source): boolean =>
    isMereHash(store.get(source.path)) && store.get(source.path)?.hash === source.hash;
  const completed = piece.changed.size > 0 ? scan.files.all.filter(isMere) : [];
  const found = new Map(candidates.map(({ path }) => [path, relinked.trails.get(path)]));
  for (const { path, isSparing } of plan.takes) {
    const trail = found.get(path);
    if (trail && isSparing) found.set(path, { ...trail, isWhole: false });
  }
  return {
    graph: piece.toGraph(),
    store: await scan.compute(
      () => fingerprint(store, [...sources, ...completed], [...plan.removals, ...moves.keys()], origins),
      completed,
    ),
    touched: new Set(piece.changed.keys()),
    trails: updateTrails(trails, scan, found, relinked.lookups),
  };
}

/**
 * Gives the taken files their nodes, and takes the removed files' away.
 * @param origins Where moved files were, by where they are.
 */
async function describeFiles(
  piece: Workpiece,
  sources: readonly Source[],
  { store, plan, origins }: { store: Store; plan: Plan; origins: ReadonlyMap<string, string> },
  materials: Materials,
): Promise<Differences> {
  const { scan, memory } = materials;
  const parts = piece.getParts(sources.map(({ path }) => pathKey(path)));
  const takes = new Map(plan.takes.map((take) => [pathKey(take.path), take]));
  const wanted = sources.map((source) => {
    const [file, bytes] = [pathKey(source.path), source.bytes()];
    const [part, path] = [parts.get(file), origins.get(file) ?? file];
    const hashes = bytes ? hashesOf(bytes) : [source.hash];
    const own = part && { part, path, hash: store.get(path)?.hash };
    const { recalled: cosmeticOf, isSparing } = takes.get(file) ?? {};
    const candidates = findCandidates({ source, hashes, own, cosmeticOf }, memory, plan.paidSince);
    return { source, file, hashes, own, candidates: { ...candidates, isSparing } };
  });
  const earlierNames = wanted.flatMap(({ file, hashes, own, candidates }) =>
    [candidates.earlier, ...candidates.recalled, ...candidates.related].flatMap((candidate) => {
      const hash = candidate?.writtenFor;
      return hash && !isAmong(hashes, hash) ? [{ file, path: own?.path ?? file, hash }] : [];
    }),
  );
  const texts = await materials.readTexts(earlierNames);
  const earlier = new Map(
    earlierNames.flatMap(({ file, hash }) => {
      const bytes = texts.get(hash);
      return bytes ? [[`${hash}${file}`, scan.source(scan.files.get(file)?.path ?? file, bytes)]] : [];
    }),
  );

  const removed = plan.removals.map(pathKey).filter((file) => !origins.has(file));
  const findText = ({ source, file, hashes }: (typeof wanted)[number], hash = ''): Source | undefined =>
    isAmong(hashes, hash) ? source : earlier.get(`${hash}${file}`);
  const described = await scan.compute(() => {
    const next = shareAmongDuplicates(
      wanted.map((one) => [
        one.source,
        describeText(one.source, one.candidates, (hash) => findText(one, hash)),
      ]),
    );
    return wanted.map((one) => {
      const { source, file, own } = one;
      const [part = NO_PART, before] = [next.get(source), findText(one, own?.hash)];
      const isReshaped =
        !before ||
        own?.part.nodes.map(({ id }) => id).join() !== part.nodes.map(({ id }) => id).join() ||
        (before !== source && digestStructure(before) !== digestStructure(source));
      return { file, part, isReshaped, isRecoded: before !== source && !hasSameCode(before, source) };
    });
  }, [...sources, ...earlier.values()]);
  for (const file of removed) piece.setPart(file, NO_PART);
  for (const { file, part } of described) piece.setPart(file, part);
  const reshaped = [
    ...removed,
    ...origins.keys(),
    ...described.flatMap((one) => (one.isReshaped ? one.file : [])),
  ];
  return {
    reshaped: new Set(reshaped),
    recoded: new Set([...reshaped, ...described.flatMap((one) => (one.isRecoded ? one.file : []))]),
  };
}

function hasSameCode(before: Source | undefined, now: Source): boolean {
  const digest = now.outline?.digest;
  return Boolean(digest) && before?.outline?.digest === digest;
}

/** The planned moves, files that have swapped their texts, and folders that a module's node names. */
function findMoves(store: Store, { takes, removals }: Plan, scan: Scan): Moves {
  const moves = new Map(takes.flatMap(({ path, from }) => (from ? [[pathKey(from), path]] : [])));
  const rewritten = takes
    .flatMap(({ path, from }) => (from ? [] : (scan.files.get(path) ?? [])))
    .filter(({ path, hash }) => store.get(path)?.hash !== hash);
  const vacated = new Map(rewritten.map(({ path }) => [store.get(path)?.hash, path]));
  for (const source of rewritten) {
    const from = vacated.get(source.hash);
    if (!from || source.withheld || categoryOf(from) !== categoryOf(source.path)) continue;
    moves.set(pathKey(from), source.path);
    vacated.delete(source.hash);
  }
  for (const folder of removals.filter((path) => !store.get(path))) {
    const inside = [...moves].find(
      ([from, to]) => from.startsWith(`${folder}/`) && to.endsWith(from.slice(folder.length)),
    );
    if (inside) moves.set(folder, inside[1].slice(0, folder.length - inside[0].length));
  }
  return moves;
}

function clearDestinations(graph: Graph, moves: Moves): Graph {
  const overwritten = [...moves.values()].map(pathKey).filter((file) => !moves.has(file));
  return spliceParts(graph, new Map(overwritten.map((file) => [file, NO_PART])));
}

/** The next store. A file that is gone becomes pending, so that it reads as added whenever it is back. */
function fingerprint(
  store: Store,
  sources: readonly Source[],
  gone: readonly string[],
  origins: ReadonlyMap<string, string>,
): Store {
  const entries = new Map<string, JsonObject | null>(gone.map((file) => [pathKey(file), null]));
  for (const { path, hash, lines, outline } of sources) {
    const file = pathKey(path);
    const old = store.get(origins.get(file) ?? file);
    entries.delete(file);
    if (old?.hash === hash && !origins.has(file) && !isMereHash(old)) continue;
    const unknown = Object.entries(isObject(old?.raw) ? old.raw : {}).filter(
      ([key]) => !['hash', 'sha256', 'exactHash'].includes(key),
    );
    entries.set(path, {
      ...Object.fromEntries(unknown),
      ...newEntry(path, hash, lines + 1, outline && signaturesOf(outline)),
    });
  }
  const taken = new Set(sources.map(({ path }) => pathKey(path)));
  const pending = [...store.pending, ...gone].map(pathKey).filter((file) => !taken.has(file));
  return entries.size === 0 && pending.length === store.pending.length
    ? store
    : store.patched(entries, pending);
}
