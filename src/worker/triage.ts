import path from 'node:path';
import {
  type Area,
  DATA_FOLDERS,
  DOMAIN_FILE,
  GRAPH_FILE,
  IGNORE_FILE,
  MARKER_FILE,
  META_FILE,
  STATE_FOLDER,
  STORE_FILE,
} from '../area/area';
import { locateAreas } from '../area/locate';
import { readIgnoreRules } from '../area/scope/ignore-rules';
import { JOURNAL_FILE } from '../area/journal';
import { SNOOZE_FILE } from '../drift/snooze';
import { groupBy, lazy } from '../system/collections';
import { readStats } from '../system/files';
import { Git } from '../system/git/git';
import { headCommit } from '../system/git/queries';
import type { Repository } from '../system/git/repository';
import { relativeWithin } from '../system/paths';
import type { Folder } from './discovery';

export type FileEvent = 'create' | 'change' | 'delete';

/** Whether a check brings back a marker that the user deleted. */
export type Markers = 'write' | 'keep-deleted';

/** What the editor shows for an area, as far as it decides whether an event is news. */
export interface Shown {
  readonly area: Area;
  readonly headCommit: string | null;
  /** The commit at which it was found sound, if it was. */
  readonly soundAt: string | null;
  /** Whether a stale area's marker was there. */
  readonly marked: boolean | null;
}

export interface Triage {
  /** Areas may have come or gone. */
  readonly discover: boolean;
  /** The areas to check, by folder. */
  readonly due: ReadonlyMap<string, Markers>;
  /** The new HEAD of sound areas that its move did not touch, by folder. */
  readonly untouched: ReadonlyMap<string, string>;
}

const GIT_OPERATION = ['HEAD', 'ORIG_HEAD', 'logs/HEAD'];
/** Under reftable, this one file stands for every ref, so a fetch changes it as a commit does. */
const REF_TABLES = 'reftable/tables.list';
const GIT_LISTING = ['index', 'info/exclude', 'info/sparse-checkout'];
const GRAPH_FILES = [GRAPH_FILE, STORE_FILE];
/** All else in a data folder is scratch, or is written by a check. */
const DATA_INPUTS = [
  ...GRAPH_FILES,
  META_FILE,
  DOMAIN_FILE,
  IGNORE_FILE,
  ...[JOURNAL_FILE, SNOOZE_FILE].map((name) => `${STATE_FOLDER}/${name}`),
];

type Events = readonly (readonly [file: string, event: FileEvent])[];

export interface TriageRequest {
  readonly events: ReadonlyMap<string, FileEvent>;
  readonly shown: readonly Shown[];
  readonly folders: readonly Folder[];
  readonly depth: number;
}

/** Decides what a burst of file events calls for. */
export async function triage({ shown, folders, depth, ...request }: TriageRequest): Promise<Triage> {
  const events = [...request.events];
  const due = new Map<string, Markers>();
  const untouched = new Map<string, string>();
  const inWorkTree = events.filter(([file]) => !file.includes(`${path.sep}.git${path.sep}`));
  for (const one of shown) if (concerns(inWorkTree, one)) due.set(one.area.dir, 'keep-deleted');

  for (const own of groupBy(shown, ({ area }) => area.repository?.top).values()) {
    const repository = own[0].area.repository;
    if (!repository) continue;
    const names = findGitFiles(events, repository);
    const git = new Git(repository.top);
    const operation =
      names.some((name) => GIT_OPERATION.includes(name)) ||
      (names.includes(REF_TABLES) && (await hasHeadMoved(git, own)));
    if (!operation && !names.some((name) => GIT_LISTING.includes(name))) continue;
    const spared = operation ? await sparedByNewHead(git, own) : undefined;
    for (const { area } of own) {
      const head = spared?.get(area.dir);
      if (head && !due.has(area.dir)) untouched.set(area.dir, head);
      else due.set(area.dir, operation ? 'write' : 'keep-deleted');
    }
  }
  // A checkout or a pull brings whole folders at once, which is when watchers lose the most.
  const mayHaveSwitched = folders
    .flatMap(({ repository }) => (repository ? findGitFiles(events, repository) : []))
    .some((name) => [...GIT_OPERATION, REF_TABLES].includes(name));
  const discover =
    mayHaveSwitched || inWorkTree.some(([file, event]) => changesLayout(file, event, shown, depth));
  return { discover, due, untouched };
}

/** The files of a repository's git folder that these events name. */
function findGitFiles(events: Events, { gitDir, commonDir }: Repository): string[] {
  return events.flatMap(([file]) => {
    const shared = relativeWithin(commonDir, file);
    return relativeWithin(gitDir, file) ?? (shared === 'info/exclude' ? shared : []);
  });
}

async function hasHeadMoved(git: Git, shown: readonly Shown[]): Promise<boolean> {
  const head = await headCommit(git).catch(() => null);
  return shown.some((one) => one.headCommit !== head);
}

function concerns(events: Events, { area, marked }: Shown): boolean {
  const rules = lazy(() => readIgnoreRules(area));
  return events.some(([file, event]) => {
    const inArea = relativeWithin(area.dir, file);
    if (!inArea) {
      const isRules = path.basename(file) === '.gitignore';
      const above = relativeWithin(isRules ? path.dirname(file) : file, area.dir) !== undefined;
      return above && (isRules || event !== 'change');
    }
    const inData = relativeWithin(area.dataDir, file);
    if (inData === MARKER_FILE) return marked !== null && marked !== (readStats(file) !== undefined);
    if (inData === STATE_FOLDER) return event === 'delete';
    if (inData === '') return event !== 'change';
    if (inData !== undefined) return DATA_INPUTS.includes(inData);
    if (['.gitignore', IGNORE_FILE].includes(path.basename(file))) return true;
    // Some systems report a folder as changed whenever a file in it is.
    if (isFolder(file)) return event !== 'change' && !rules().excludes(`${inArea}/`);
    return !rules().excludes(inArea);
  });
}

function changesLayout(file: string, event: FileEvent, shown: readonly Shown[], depth: number): boolean {
  if (event === 'change') return false;
  const isDataFolder = (folder: string): boolean =>
    DATA_FOLDERS.some((name) => name === path.basename(folder));
  const [folder, name] = [path.dirname(file), path.basename(file)];
  if (name === '.git' || isDataFolder(file)) return true;
  if (isDataFolder(folder)) {
    const known = shown.some(({ area }) => relativeWithin(area.dataDir, folder) === '');
    return known ? GRAPH_FILES.includes(name) : name !== MARKER_FILE && name !== STATE_FOLDER;
  }
  // A folder that is moved or deleted is one event, whatever it holds.
  return event === 'delete'
    ? shown.some(({ area }) => relativeWithin(file, area.dir) !== undefined)
    : isFolder(file) && locateAreas(file, depth).length > 0;
}

/** The sound areas in which HEAD's move changed no file, with the new HEAD. If HEAD stayed, any may be touched. */
async function sparedByNewHead(git: Git, shown: readonly Shown[]): Promise<Map<string, string>> {
  const spared = new Map<string, string>();
  try {
    for (const [before, own] of groupBy(shown, ({ soundAt }) => soundAt ?? undefined)) {
      const head = await headCommit(git);
      if (!head || head === before) continue;
      const files = await git.records(['diff-tree', '-r', '-z', '--name-only', before, head]);
      for (const { area } of own) {
        const prefix = area.gitFolder && `${area.gitFolder}/`;
        const touched = files.some((file) => file.startsWith(prefix) || file.endsWith('.gitignore'));
        if (!touched) spared.set(area.dir, head);
      }
    }
  } catch {
    // The check will say what is wrong with git.
  }
  return spared;
}

function isFolder(file: string): boolean {
  return readStats(file)?.isDirectory() ?? false;
}
