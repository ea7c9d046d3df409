import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Area, DATA_FOLDERS, dataPath, gitPath, MARKER_FILE } from '../area/area';
import { readOptionalObject } from '../area/data-files';
import { makeStateFolder, readState, removeState, writeState } from '../area/state';
import { readStats, remove, writeFile } from '../system/files';
import { Git } from '../system/git/git';
import { ignoredByGit } from '../system/git/queries';
import type { JsonObject } from '../system/json';
import type { Repository } from '../system/git/repository';
import { countsByKind, filesByKind } from './moves';
import type { AreaDrift } from './types';

const MAX_LISTED = 40;
/** Says at which commit and graph the marker was last written, so that we can tell when the user deleted it. */
const RECEIPT_FILE = 'marked.json';

/** Whether the user deleted the marker, with no git operation and no new graph since. */
export function wasMarkerDeleted(drift: AreaDrift): boolean {
  return drift.state === 'stale' && !readStats(markerPath(drift.area)) && hasReceipt(drift);
}

/** Writes the marker of a stale area, and deletes that of a fresh or unbuilt one. */
export async function updateMarker(drift: AreaDrift, deadline?: number): Promise<void> {
  const { area } = drift;
  if (drift.state !== 'stale') {
    remove(markerPath(area));
    removeState(area, RECEIPT_FILE);
    return;
  }
  if (area.repository) {
    hideMarkersFromGit(area.repository);
    if (!readStats(markerPath(area)) && (await wouldBeListed(new Git(area.repository.top, deadline), area)))
      return;
  }
  const content = contentOf(drift);
  const written = readOptionalObject(area, MARKER_FILE);
  if (!isDeepStrictEqual(written, { ...content, generatedAt: written.generatedAt })) {
    const text = `${JSON.stringify({ generatedAt: new Date().toISOString(), ...content }, null, 2)}\n`;
    writeFile(markerPath(area), text, { tempFolder: makeStateFolder(area) });
  }
  if (!hasReceipt(drift)) writeState(area, RECEIPT_FILE, receiptOf(drift));
}

function markerPath(area: Area): string {
  return path.join(area.dataDir, MARKER_FILE);
}

function receiptOf({ headCommit, version }: AreaDrift): JsonObject {
  return { headCommit, version };
}

function hasReceipt(drift: AreaDrift): boolean {
  return isDeepStrictEqual(readState(drift.area, RECEIPT_FILE), receiptOf(drift));
}

function contentOf({ area, headCommit, graphCommit, degraded, changes }: AreaDrift): JsonObject {
  const files = Object.entries(filesByKind(changes)).map(([kind, paths]) => [
    kind,
    paths.slice(0, MAX_LISTED),
  ]);
  return {
    area: area.name,
    headCommit,
    graphCommit,
    degraded,
    counts: countsByKind(changes),
    files: Object.fromEntries(files),
  };
}

/**
 * Whether a marker would show in `git status`, as it does if a `!` rule outranks info/exclude. That is rare,
 * so a git that fails is taken to say no.
 */
async function wouldBeListed(git: Git, area: Area): Promise<boolean> {
  const ignored = await ignoredByGit(git, [gitPath(area, dataPath(area, MARKER_FILE))]).catch(
    () => undefined,
  );
  return ignored?.size === 0;
}

function hideMarkersFromGit({ commonDir }: Repository): void {
  const exclude = path.join(commonDir, 'info', 'exclude');
  const exists = fs.existsSync(exclude);
  const old = exists ? fs.readFileSync(exclude, 'latin1') : '';
  const missing = DATA_FOLDERS.map((folder) => `**/${folder}/${MARKER_FILE}`).filter(
    (rule) => !old.split(/\r?\n/).includes(rule),
  );
  if (missing.length === 0) return;
  fs.mkdirSync(path.dirname(exclude), { recursive: true });
  const text = `${old}${old === '' || old.endsWith('\n') ? '' : '\n'}${missing.join('\n')}\n`;
  writeFile(exists ? fs.realpathSync(exclude) : exclude, Buffer.from(text, 'latin1'));
}
