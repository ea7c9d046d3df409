import {
  ABSENT,
  type DataFiles,
  readDataFiles,
  SAVED_FILES,
  tryParseEdition,
  versionId,
  versionOf,
} from '../area/data-files';
import { type Area, areaTitle, dataPath, DOMAIN_FILE, gitPath, GRAPH_FILE } from '../area/area';
import {
  listSnapshots,
  MENDED,
  MID_REFRESH,
  OUTSIDE_CHANGE,
  readManifest,
  readSnapshot,
  SEEN_STALE,
  type Snapshot,
  UNDONE,
} from '../area/snapshots';
import { checkArea } from '../drift/check';
import type { AreaDrift } from '../drift/types';
import { isSameAnalysis, parseDomainGraph } from '../graph/domain';
import type { Graph } from '../graph/model';
import { splitGraph } from '../graph/parts';
import { digestWords } from '../memory/analysis';
import { dropCopy } from '../memory/copies';
import { learnEdition } from '../memory/learn';
import type { Memory } from '../memory/memory';
import { openMemory, saveMemory } from '../memory/packs';
import { decodeText } from '../system/encoding';
import { NeedsConsent, UserError } from '../system/errors';
import { isTracked } from '../system/git/queries';
import { Git } from '../system/git/git';
import { areaArgument, commandLine } from '../system/programs/invocation';
import { finishOpenSave, isBroken, saveFiles } from './save-files';

export interface UndoPoint {
  readonly id: number;
  /** ISO time. */
  readonly createdAt: string;
  /** "before sync" */
  readonly label: string;
  /** There was no graph then, so to go back removes it. */
  readonly removesGraph: boolean;
  /** The graph and the store are as they were then. */
  readonly isPresent: boolean;
}

export interface UndoOptions {
  readonly to?: number | undefined;
  /** The user has agreed to what would otherwise stop with `NeedsConsent`. To name a snapshot counts as that, unless this is false. */
  readonly consent?: boolean | undefined;
}

export interface UndoResult {
  readonly point: UndoPoint;
  /** False if the files were already as the snapshot has them. */
  readonly changed: boolean;
  readonly drift: AreaDrift;
}

const LABELS: Record<string, string> = {
  [OUTSIDE_CHANGE]: 'before another program changed it',
  [SEEN_STALE]: 'when it was found stale',
  [MENDED]: 'as a repair would leave it',
  [MID_REFRESH]: 'as the agent left it',
};

/** The states that can be put back, newest first. A broken one is kept, and never offered. */
export function undoPoints(area: Area): UndoPoint[] {
  const present = versionId(versionOf(readDataFiles(area)));
  return listSnapshots(area).flatMap((snapshot) =>
    readManifest(area, snapshot).broken ? [] : [describePoint(area, snapshot, present)],
  );
}

/** Puts back a snapshot, byte for byte: by default the state before the last command. This too can be undone. */
export async function undo(
  area: Area,
  { to, consent = to !== undefined }: UndoOptions = {},
): Promise<UndoResult> {
  const resumed = (await finishOpenSave(area)) && to === undefined ? await resumeUndo(area) : undefined;
  if (resumed) return resumed;
  const before = readDataFiles(area);
  const present = versionId(versionOf(before));
  const snapshots = listSnapshots(area);
  const isStep = (snapshot: Snapshot): boolean =>
    ![MID_REFRESH, MENDED].includes(snapshot.cause) &&
    snapshot.version !== present &&
    !readManifest(area, snapshot).broken;
  const snapshot = snapshots.find((candidate) =>
    to === undefined ? isStep(candidate) : candidate.id === to,
  );
  if (!snapshot) {
    throw new UserError(
      to === undefined
        ? `There is nothing to undo in ${areaTitle(area)}.`
        : `${areaTitle(area)} has no snapshot ${to}. To see those that it has: ${commandLine('undo', areaArgument(area), '--list')}`,
    );
  }

  const point = describePoint(area, snapshot, present);
  const after = withoutLosingDomain(readSnapshot(area, snapshot), before);
  const since = snapshots.filter(({ id }) => id >= snapshot.id);
  const changed = SAVED_FILES.some((name) => !(after[name] ?? EMPTY).equals(before[name] ?? EMPTY));
  if (changed) {
    if (!consent) await guardCrossing(area, point, since, present);
    const cause = snapshot.cause === UNDONE ? 'redo' : UNDONE;
    await saveFiles(area, { cause, before, after, broken: isBroken(area, before) });
    forgetUndone(area, before, after, since);
  }
  return { point, changed, drift: await checkArea(area, { markers: 'write' }) };
}

/** If the save that has just been completed was an undo, that is the one which the user wants. */
async function resumeUndo(area: Area): Promise<UndoResult | undefined> {
  const [last, ...earlier] = listSnapshots(area);
  const after = readDataFiles(area);
  const present = versionId(versionOf(after));
  const index = earlier.findIndex(({ version }) => version === present);
  const snapshot = earlier[index];
  if (last?.cause !== UNDONE || !snapshot) return undefined;
  forgetUndone(area, readSnapshot(area, last), after, earlier.slice(0, index + 1));
  const drift = await checkArea(area, { markers: 'write' });
  return { point: describePoint(area, snapshot, last.version), changed: true, drift };
}

/** @param undone The snapshots of the commands that were taken back. */
function forgetUndone(area: Area, before: DataFiles, after: DataFiles, undone: readonly Snapshot[]): void {
  const [memory, edition] = [openMemory(area), tryParseEdition(area, after)];
  const paidSince = Math.min(...undone.flatMap((snapshot) => readManifest(area, snapshot).paidSince ?? []));
  takeBack(memory, tryParseEdition(area, before)?.graph, edition?.graph, paidSince);
  if (edition && memory.knowsVersion(versionId(versionOf(after))))
    learnEdition(memory, edition, { origin: 'assembled' });
  saveMemory(area, memory);
  if (!edition) dropCopy(area);
}

const EMPTY = Buffer.alloc(0);

/** Only our own changes to a domain graph are undone. One that was written or deleted since stays so. */
function withoutLosingDomain(restored: DataFiles, present: DataFiles): DataFiles {
  const [then, now] = [restored, present].map((files) =>
    parseDomainGraph(decodeText(files[DOMAIN_FILE] ?? EMPTY)),
  );
  return then && now && isSameAnalysis(then, now)
    ? restored
    : { ...restored, [DOMAIN_FILE]: present[DOMAIN_FILE] };
}

/** Stops where an undo would take back more than the last command. */
async function guardCrossing(
  area: Area,
  point: UndoPoint,
  since: readonly Snapshot[],
  present: string,
): Promise<void> {
  const effect = point.removesGraph ? 'remove it' : `replace it with the one from ${point.label}`;
  const stop = (why: string): never => {
    throw new NeedsConsent(
      `The graph of ${areaTitle(area)} ${why}. An undo would ${effect} (snapshot ${point.id}).`,
    );
  };
  if (since.some((snapshot) => snapshot.cause !== UNDONE && readManifest(area, snapshot).broken))
    stop('was broken or in conflict before the last command, and that is not put back');
  const results = since.map((snapshot) => readManifest(area, snapshot).after);
  if (results.includes(present)) return;
  // Format 1 did not note what a command left. Only git swaps one graph for another behind our back.
  const git = area.repository && new Git(area.repository.top);
  if (!results.some(Boolean) && !(git && (await isTracked(git, gitPath(area, dataPath(area, GRAPH_FILE))))))
    return;
  stop('has changed since the last command, as by a pull or a branch switch');
}

/**
 * Memory forgets what the undone runs of a model wrote.
 * @param paidSince When the first of those runs began; infinite if there was none.
 */
export function takeBack(
  memory: Memory,
  undone: Graph | undefined,
  restored: Graph | undefined,
  paidSince: number,
): void {
  if (paidSince === Infinity) return;
  const listWords = (graph: Graph | undefined): string[] =>
    graph ? [...splitGraph(graph).values()].map(digestWords) : [];
  const kept = new Set(['', ...listWords(restored)]);
  memory.reject(
    listWords(undone).filter((words) => !kept.has(words)),
    paidSince,
  );
}

function describePoint(area: Area, snapshot: Snapshot, present: string): UndoPoint {
  const { id, cause, version } = snapshot;
  return {
    id,
    createdAt: readManifest(area, snapshot).createdAt,
    label: LABELS[cause] ?? `before ${cause}`,
    removesGraph: version.startsWith(`${ABSENT}.`),
    isPresent: version === present,
  };
}
