import { type Area, areaTitle, GRAPH_FILE, STORE_FILE } from '../area/area';
import {
  DataError,
  type DataFiles,
  type Edition,
  parseEdition,
  readDataFiles,
  tryParseEdition,
} from '../area/data-files';
import { readFirstChanged } from '../area/journal';
import { pluginPrompt } from '../area/plugin';
import { readWiki } from '../area/wiki';
import { checkArea } from '../drift/check';
import { examineFiles } from '../drift/examine';
import { createPupil } from '../drift/inspect';
import type { Scope } from '../drift/scope';
import { WorkTree } from '../area/tree/work-tree';
import { areaArgument, commandLine } from '../system/programs/invocation';
import type { AreaDrift, Change } from '../drift/types';
import { emptyGraph, nodesByFile } from '../graph/model';
import { emptyStore } from '../graph/store';
import { faultsOf } from '../graph/validate';
import { readIntactFiles } from '../memory/intact';
import { learnFiles, learnOldSnapshots } from '../memory/learn';
import type { Memory } from '../memory/memory';
import { openMemory } from '../memory/packs';
import { UserError } from '../system/errors';
import { inheritSettings, readLeftGraph, readNamedGraph, readTwinsGraph } from './inherit';
import { mergeConflicted } from './merge-files';
import { finishOpenSave } from './save-files';

/**
 * Where the graph at hand is from.
 * - `merged`: from both sides of a conflict.
 * - `restored`: a file was missing or broken, and has come back.
 * - `inherited`: from another checkout or a commit.
 */
export type Provenance = 'disk' | 'merged' | 'restored' | 'inherited' | 'blank';

/** What every command that changes a graph starts from. Opening one writes no graph. */
export interface Draft {
  readonly area: Area;
  readonly memory: Memory;
  /** The data files as they are on disk. */
  readonly onDisk: DataFiles;
  readonly provenance: Provenance;
  /** The data files of the graph at hand. */
  readonly files: DataFiles;
  /** The graph at hand, as those files have it. */
  readonly written: Edition;
  /** The same, with its damage mended. */
  readonly edition: Edition;
  readonly drift: AreaDrift;
  readonly scope?: Scope | undefined;
}

export interface DraftOptions {
  /** A checkout or a ref to learn from first. */
  readonly from?: string | undefined;
  /** Write nothing in the work tree: no settings are inherited, and an interrupted save stays so. */
  readonly readOnly?: boolean | undefined;
  /** Take the last good version of a data file that is missing or broken. */
  readonly restore?: boolean;
  /** An earlier draft, whose files need not be parsed again if they are still on disk. */
  readonly after?: Draft | undefined;
  readonly deadline?: number | undefined;
}

/** Throws unless there is a graph of code to be had, and the area can be checked in full. */
export async function openDraft(area: Area, options: DraftOptions = {}): Promise<Draft> {
  const { from, readOnly, restore = false, after, deadline } = options;
  if (!readOnly) await finishOpenSave(area);
  const kept = after?.provenance === 'disk' && !readFirstChanged(area, after.onDisk) ? after : undefined;
  const onDisk = kept?.onDisk ?? readDataFiles(area);
  const memory = openMemory(area);
  const named = from === undefined ? undefined : await readNamedGraph(area, from);
  const isUnbuilt = !onDisk[GRAPH_FILE] && !onDisk[STORE_FILE];
  const bequest = isUnbuilt ? (readTwinsGraph(area) ?? named ?? readLeftGraph(area)) : undefined;
  if (bequest?.twin && !readOnly) inheritSettings(area, bequest.twin);

  const { provenance, files, written } = bequest
    ? { provenance: 'inherited' as const, files: bequest.files, written: parseEdition(area, bequest.files) }
    : (kept ?? (await readOwn(area, onDisk, restore)));
  if (readWiki(area, written.graph)) throw notOurs(area);
  const { drift, edition, scope } = await examineFiles(area, files, written, memory, { deadline });
  if (drift.state === 'unknown') throw new UserError(drift.reason);
  // A save would pass off any damage that went unseen as ours.
  if (drift.obstacle)
    throw new UserError(
      `${areaTitle(area)} was not changed, because it could be checked only in part. ${drift.reason ?? ''}`,
    );
  if (named) await learnFiles(createPupil(area, memory), named.files, 0);
  return { area, memory, onDisk, provenance, files, written, edition, drift, scope };
}

/** For a build. It starts from a sound graph if one is to be had, so that ids, layers and unknown keys stay. */
export async function openDraftToBuild(area: Area): Promise<Draft> {
  const draft = await openDraft(area, { restore: true }).catch((error: unknown) => {
    if (error instanceof UserError) return undefined;
    throw error;
  });
  if (draft && faultsOf(draft.edition.graph).length === 0) return draft;
  const drift = await checkArea(area, { markers: 'none' });
  if (drift.isWiki) throw notOurs(area);
  const [memory, onDisk] = [draft?.memory ?? openMemory(area), readDataFiles(area)];
  await learnOldSnapshots({ area, memory });
  // Without fingerprints nothing says which texts its summaries are about. They stay, as outdated ones.
  const unproven = draft ? undefined : tryParseEdition(area, { [GRAPH_FILE]: onDisk[GRAPH_FILE] })?.graph;
  const graph = unproven && faultsOf(unproven).length === 0 ? unproven : emptyGraph();
  const tree = new WorkTree(area.dir);
  const gone = [...nodesByFile(graph).keys()].filter((path) => tree.readKind(path) === 'absent');
  const changes = gone.map((path): Change => ({ path, kind: 'deleted', hashes: [], graphHash: null }));
  const edition = { graph, store: emptyStore() };
  const blank = { ...drift, changes, uncovered: [], damage: null };
  return {
    area,
    memory,
    onDisk,
    provenance: 'blank',
    files: {},
    written: edition,
    edition,
    drift: blank,
  };
}

async function readOwn(
  area: Area,
  onDisk: DataFiles,
  restore: boolean,
): Promise<{ provenance: Provenance; files: DataFiles; written: Edition }> {
  const merged = await mergeConflicted(area, onDisk);
  if (merged) return { provenance: 'merged', files: merged, written: parseEdition(area, merged) };
  const written = tryParseEdition(area, onDisk);
  if (written && onDisk[STORE_FILE]) return { provenance: 'disk', files: onDisk, written };

  const intact = await readIntactFiles(area, onDisk);
  if (written && !intact) return { provenance: 'disk', files: onDisk, written };
  if (intact && (written ?? restore))
    return { provenance: 'restored', files: intact, written: parseEdition(area, intact) };
  const name = areaArgument(area);
  const next = intact ? commandLine('repair', name) : commandLine('build', name, '--no-agent', '--full');
  try {
    return { provenance: 'disk', files: onDisk, written: parseEdition(area, onDisk) };
  } catch (error) {
    throw error instanceof DataError && error.fault
      ? new UserError(`${error.message} This is free: ${next}`)
      : error;
  }
}

function notOurs(area: Area): UserError {
  return new UserError(
    `The graph of ${areaTitle(area)} is a wiki's, which only the plugin can refresh. Tell your agent: ${pluginPrompt(area.name, { wiki: true })}`,
  );
}
