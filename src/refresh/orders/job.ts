import path from 'node:path';
import type { Area } from '../../area/area';
import { makeStateFolder, readState, removeState, stateFolder, writeState } from '../../area/state';
import type { Source } from '../../facts/source';
import { contentHash, isHash } from '../../graph/content-hash';
import { readKeptText, writeKeptText } from '../../memory/texts';
import { readNames, readStats, remove } from '../../system/files';
import { isObject, stringsOf } from '../../system/json';

const JOB_FILE = 'job.json';
const TEXTS = 'job-texts';

/** What one run is to do. It is settled when the run starts, so that later edits cannot change it. */
export interface Job {
  /** `build` makes a first graph, and replaces none. `rebuild` pays for every file again. */
  readonly kind: 'update' | 'build' | 'rebuild';
  /** Whether the layers and the tour are written anew. */
  readonly overview: boolean;
  /** Whether a model reviews the graph in the end. */
  readonly review: boolean;
  /** The files to take in, each with the hash of the text that is meant. */
  readonly files: ReadonlyMap<string, string>;
  /** Of some files only these nodes are asked for, which may be none. */
  readonly nodes: ReadonlyMap<string, readonly string[]>;
  /** Answers count from this time on, as from `Date.now()`. */
  readonly since: number;
  /** No prompt is to be longer. */
  readonly maxPromptBytes: number;
}

export function readJob(area: Area): Job | undefined {
  const { kind, overview, review, files, nodes, since, maxPromptBytes } = readState(area, JOB_FILE);
  if ((kind !== 'update' && kind !== 'build' && kind !== 'rebuild') || !isObject(files)) return undefined;
  return {
    kind,
    overview: overview === true,
    review: review === true,
    files: hashesIn(files),
    nodes: new Map(Object.entries(isObject(nodes) ? nodes : {}).map(([file, ids]) => [file, stringsOf(ids)])),
    // Format 1 noted no time.
    since:
      typeof since === 'number' ? since : (readStats(path.join(stateFolder(area), JOB_FILE))?.mtimeMs ?? 0),
    maxPromptBytes: typeof maxPromptBytes === 'number' ? maxPromptBytes : Infinity,
  };
}

/** Keeps the job with the texts that it asks about, in case the files change before it is done. */
export function writeJob(area: Area, job: Job, sources: readonly Source[]): void {
  const folder = makeStateFolder(area, TEXTS);
  const unwanted = new Set(readNames(folder));
  for (const source of new Map(sources.map((it) => [it.hash, it])).values()) {
    const bytes = unwanted.delete(`${source.hash}.gz`) ? undefined : source.bytes();
    if (bytes) writeKeptText(folder, source.hash, bytes);
  }
  writeState(area, JOB_FILE, {
    ...job,
    files: Object.fromEntries(job.files),
    nodes: Object.fromEntries(job.nodes),
  });
  for (const name of unwanted) remove(path.join(folder, name));
}

export function readJobText(area: Area, hash: string): Buffer | undefined {
  const bytes = readKeptText(() => stateFolder(area, TEXTS), hash);
  return bytes && contentHash(bytes) === hash ? bytes : undefined;
}

export function removeJob(area: Area): void {
  removeState(area, JOB_FILE);
  removeState(area, TEXTS);
}

/** A stored table of paths and hashes. A hash becomes a file's name, so it has to be one. */
export function hashesIn(table: unknown): Map<string, string> {
  const entries = Object.entries(isObject(table) ? table : {});
  return new Map(entries.flatMap(([file, hash]) => (isHash(hash) ? [[file, hash]] : [])));
}
