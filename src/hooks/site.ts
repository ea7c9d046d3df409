import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../system/errors';
import { Git } from '../system/git';
import { relativeWithin } from '../system/paths';
import { findRepository, type Repository } from '../system/repository';
import { shellWord } from '../system/text';

/** Where a repository's hooks run from. */
export interface Site {
  readonly repository: Repository;
  /** The folder in which git looks for hooks, with links resolved. */
  readonly folder: string;
  /** `outside` is a folder that other repositories may use too. */
  readonly place: 'git-folder' | 'work-tree' | 'outside';
  /** The folder that holds the user's hooks, where `folder` is the one that husky 9 generates. */
  readonly husky: string | undefined;
  /** Set if `core.hooksPath` names no folder. */
  readonly dead: { readonly message: string; readonly fix: string } | undefined;
}

export function repositoryAt(root: string): Repository {
  const found = findRepository(root);
  if (!found) throw new UserError(`${root} is not in a git repository, so it can have no hooks.`);
  return { ...found, commonDir: fs.realpathSync.native(found.commonDir) };
}

export async function findSite(root: string): Promise<Site> {
  const repository = repositoryAt(root);
  const git = new Git(repository.top);
  const setting = async (...scope: string[]): Promise<string | undefined> =>
    (
      await git.records(['config', ...scope, '--includes', '-z', '--get', 'core.hooksPath'], { accept: [1] })
    )[0];

  const value = await setting();
  const isOwn = value === undefined || value === (await setting('--local'));
  const written =
    value?.replace(/^~(?=\/|$)/, () => os.homedir()) ?? path.join(repository.commonDir, 'hooks');
  const resolved = path.resolve(repository.top, written);
  const exists = written !== '' && fs.existsSync(resolved) && fs.statSync(resolved).isDirectory();
  const folder = exists ? fs.realpathSync.native(resolved) : resolved;

  const husky = isHuskyFolder(folder) ? path.dirname(folder) : undefined;
  const unset = `git config ${isOwn ? '' : '--global '}--unset core.hooksPath`;
  const dead = value !== undefined && !exists;
  return {
    repository,
    folder,
    place: !isOwn && path.isAbsolute(written) ? 'outside' : placeOf(repository, folder),
    husky,
    dead: dead
      ? {
          message: `core.hooksPath is ${shellWord(value)}, which is no folder, so no hook of this repository runs at all.`,
          fix: husky ? 'Run `npx husky`, which makes that folder.' : `Run \`${unset}\`, or make that folder.`,
        }
      : undefined,
  };
}

function placeOf(repository: Repository, folder: string): Site['place'] {
  if (relativeWithin(repository.commonDir, folder) !== undefined) return 'git-folder';
  const owner = findRepository(folder);
  return owner && fs.realpathSync.native(owner.commonDir) === repository.commonDir ? 'work-tree' : 'outside';
}

function isHuskyFolder(folder: string): boolean {
  if (path.basename(folder) !== '_') return false;
  return fs.existsSync(path.join(folder, 'h')) || path.basename(path.dirname(folder)) === '.husky';
}

/** A path as the user knows it. */
export function shownPath({ top }: Repository, file: string): string {
  return relativeWithin(top, file) ?? file;
}
