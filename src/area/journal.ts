import path from 'node:path';
import { UserError } from '../system/errors';
import { hasContent, readPlainFile, readStats, remove, rename, writeFile } from '../system/files';
import { objectsOf } from '../system/json';
import { type Area, areaTitle, STATE_FOLDER } from './area';
import {
  ABSENT,
  dataFilePath,
  type DataFiles,
  digestOf,
  readDataFile,
  SAVED_FILES,
  type SavedFile,
} from './data-files';
import { hasStateFolder, makeStateFolder, readState, removeState, stateFolder } from './state';

// A save stages its files, then writes the journal. That one rename is the point of no return: before
// it the save is dropped, after it the save is completed. Callers hold the area's lock.

export const JOURNAL_FILE = 'journal.json';
const STAGE = 'stage';

export function hasOpenJournal(area: Area): boolean {
  return hasStateFolder(area) && readStats(path.join(area.dataDir, STATE_FOLDER, JOURNAL_FILE)) !== undefined;
}

/** Replaces `before` with `after`, all or nothing. A file that `after` lacks is removed. */
export function replaceFiles(area: Area, before: DataFiles, after: DataFiles): void {
  const steps = SAVED_FILES.map((name) => ({
    name,
    from: digestOf(before[name]),
    to: digestOf(after[name]),
  }));
  const changed = steps.filter((step) => step.from !== step.to);
  const stage = makeStateFolder(area, STAGE);
  try {
    for (const { name } of changed) {
      const bytes = after[name];
      const mode = readStats(dataFilePath(area, name, { create: bytes !== undefined }))?.mode;
      if (bytes) writeFile(stagedPath(stage, name), bytes, { durable: true, ...(mode && { mode }) });
    }
    assertUnchanged(area, before);
    const journal = JSON.stringify({ format: 1, steps: changed });
    writeFile(path.join(stateFolder(area), JOURNAL_FILE), journal, { durable: true, tempFolder: stage });
  } catch (error) {
    remove(stage);
    throw error;
  }
  closeJournal(area, changed);
}

/** A data file that is not as expected, if there is one. */
export function readFirstChanged(area: Area, expected: DataFiles): SavedFile | undefined {
  return SAVED_FILES.find((name) => !hasContent(dataFilePath(area, name), expected[name]));
}

export function assertUnchanged(area: Area, expected: DataFiles): void {
  const changed = readFirstChanged(area, expected);
  if (changed) {
    throw new UserError(
      `Someone else changed ${changed} of ${areaTitle(area)} meanwhile. Nothing was saved; try again.`,
    );
  }
}

/** Completes the save that the journal describes, and clears away one that never got as far. */
export function completeJournal(area: Area): void {
  const stage = stateFolder(area, STAGE);
  const steps = objectsOf(readState(area, JOURNAL_FILE).steps);
  const open = SAVED_FILES.flatMap((name) => {
    const step = steps.find((candidate) => candidate.name === name);
    if (!step) return [];
    const now = digestOf(readDataFile(area, name));
    const staged = digestOf(readPlainFile(stagedPath(stage, name)));
    return now === step.to ? [] : [{ name, to: staged, possible: now === step.from && staged === step.to }];
  });

  const blocked = open.find((step) => !step.possible);
  closeJournal(area, blocked ? [] : open);
  if (blocked) {
    throw new UserError(
      `An interrupted save of ${areaTitle(area)} was dropped, because someone else has changed ${blocked.name} since. ` +
        'Their files are untouched; `ua-drift undo` brings back the state before that save.',
    );
  }
}

/** Puts the staged files in place. */
function closeJournal(area: Area, steps: readonly { name: SavedFile; to: string }[]): void {
  const stage = stateFolder(area, STAGE);
  for (const { name, to } of steps) {
    if (to === ABSENT) remove(dataFilePath(area, name));
    else rename(stagedPath(stage, name), dataFilePath(area, name, { create: true }));
  }
  removeState(area, JOURNAL_FILE);
  remove(stage);
}

function stagedPath(stage: string, name: SavedFile): string {
  return path.join(stage, path.posix.basename(name));
}
