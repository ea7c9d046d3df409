import path from 'node:path';
import type { Area } from '../../area/area';
import { keepText, MAX_KEPT_TEXT_BYTES, readKeptText } from '../../area/kept-texts';
import { readState, removeState, stateFolder, writeState } from '../../area/state';
import { contentHash } from '../../graph/content-hash';
import { namesIn, remove } from '../../system/files';
import { isObject, textOf } from '../../system/json';
import type { Source } from '../../facts/source';

const JOB_FILE = 'job.json';
const TEXTS = 'job-texts';

/** What one run is to do. It is settled when the run starts, so that later edits cannot change it. */
export interface Job {
  /** `build` makes a first graph, and replaces none. */
  readonly kind: 'update' | 'build' | 'rebuild';
  /** Whether the layers and the tour are written anew. */
  readonly overview: boolean;
  /** The files to analyse, each with the hash of the text that is meant. */
  readonly files: ReadonlyMap<string, string>;
}

export function readJob(area: Area): Job | undefined {
  const { kind, overview, files } = readState(area, JOB_FILE);
  if ((kind !== 'update' && kind !== 'build' && kind !== 'rebuild') || !isObject(files)) return undefined;
  return { kind, overview: overview === true, files: hashesIn(files) };
}

/** Keeps the job with the texts that it is about, in case the files change before it is done. */
export function writeJob(area: Area, job: Job, sources: readonly Source[]): void {
  const folder = stateFolder(area, TEXTS);
  const unwanted = new Set(namesIn(folder));
  for (const source of new Map(sources.map((it) => [it.hash, it])).values()) {
    const bytes = source.withheld || source.size > MAX_KEPT_TEXT_BYTES ? undefined : source.bytes();
    if (bytes && !unwanted.delete(`${source.hash}.gz`)) keepText(area, source.hash, bytes, TEXTS);
  }
  writeState(area, JOB_FILE, { ...job, files: Object.fromEntries(job.files) });
  for (const name of unwanted) remove(path.join(folder, name));
}

export function readJobText(area: Area, hash: string): Buffer | undefined {
  const bytes = readKeptText(area, hash, TEXTS);
  return bytes && contentHash(bytes) === hash ? bytes : undefined;
}

export function removeJob(area: Area): void {
  removeState(area, JOB_FILE);
  removeState(area, TEXTS);
}

/** A stored table of paths and hashes. A hash becomes a file's name, so it has to be one. */
export function hashesIn(table: unknown): Map<string, string> {
  const entries = Object.entries(isObject(table) ? table : {});
  return new Map(
    entries.flatMap(([file, hash]) => (/^[\da-f]{64}$/.test(textOf(hash)) ? [[file, textOf(hash)]] : [])),
  );
}
