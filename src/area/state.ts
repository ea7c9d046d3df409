import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '../system/errors';
import { folderBelow, readStats, remove, writeFile } from '../system/files';
import type { JsonObject } from '../system/json';
import { type Area, dataPath, STATE_FOLDER } from './area';
import { readOptionalObject } from './data-files';

/** Whether `<data folder>/drift/` is there as a real folder. Nothing of ours is kept behind a link. */
export function hasStateFolder(area: Area): boolean {
  return readStats(path.join(area.dataDir, STATE_FOLDER))?.isDirectory() === true;
}

/** The path of `<data folder>/drift/<relative>`. Throws if a link is on the way. */
export function stateFolder(area: Area, relative = ''): string {
  return folderBelow(area.dataDir, `${STATE_FOLDER}/${relative}`);
}

/** Like `stateFolder`, and makes the folder, hidden from git. */
export function makeStateFolder(area: Area, relative = ''): string {
  const top = folderBelow(area.dir, dataPath(area, STATE_FOLDER), { create: true });
  try {
    // Written in place, since git would see a temporary file here.
    fs.writeFileSync(path.join(top, '.gitignore'), '*\n', { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  return folderBelow(top, relative, { create: true });
}

/** A small record of ours; empty if there is none. */
export function readState(area: Area, name: string): JsonObject {
  return readOptionalObject(area, `${STATE_FOLDER}/${name}`);
}

export function writeState(area: Area, name: string, value: JsonObject): void {
  writeFile(path.join(makeStateFolder(area), name), `${JSON.stringify(value)}\n`);
}

export function removeState(area: Area, name: string): void {
  remove(path.join(stateFolder(area), name));
}
