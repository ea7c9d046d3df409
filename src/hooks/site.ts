import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../system/errors';
import { readStats } from '../system/files';
import { Git } from '../system/git/git';
import { relativeWithin } from '../system/paths';
import { locateRepository, type Repository } from '../system/git/repository';
import { shellLine, shellWord } from '../system/programs/shell';

/** Where a repository's hooks run from. */
export interface Site {
  readonly repository: Repository;
  /** The folder in which git looks for hooks, with links resolved. */
  readonly folder: string;
  /** `outside` is a folder that other repositories may use too. */
  readonly place: 'git-folder' | 'work-tree' | 'outside';
  /** The folder that holds the user's hooks, where `folder` is the one that husky 9 generates. */
  readonly husky: string | undefined;
  /** Set if git looks for hooks in something that is no folder. */
  readonly dead: { readonly message: string; readonly fix: string } | undefined;
}

function readRepository(root: string): Repository {
  const found = locateRepository(root);
  if (!found) throw new UserError(`${root} is not in a git repository, so it can have no hooks.`);
  return { ...found, commonDir: fs.realpathSync.native(found.commonDir) };
}

export async function readSite(root: string): Promise<Site> {
  const repository = readRepository(root);
  const setting = await readHooksPath(repository);
  const written = setting?.value ?? path.join(repository.commonDir, 'hooks');
  const resolved = path.resolve(repository.top, written);
  const exists = written !== '' && fs.existsSync(resolved) && fs.statSync(resolved).isDirectory();
  const folder = exists ? fs.realpathSync.native(resolved) : resolved;

  const husky = isHuskyFolder(folder) ? path.dirname(folder) : undefined;
  const isForAll = setting?.isOwn === false && path.isAbsolute(written);
  return {
    repository,
    folder,
    place: isForAll ? 'outside' : readPlace(repository, folder),
    husky,
    dead: exists ? undefined : whyDead(setting, folder, husky),
  };
}

interface HooksPath {
  readonly value: string;
  /** Whether it is set for this repository alone. */
  readonly isOwn: boolean;
  /** The command that takes it back. */
  readonly unset: string;
}

async function readHooksPath({ top, commonDir }: Repository): Promise<HooksPath | undefined> {
  const read = (...flags: string[]): Promise<string[]> =>
    new Git(top).records(['config', ...flags, '--includes', '--path', '-z', '--get', 'core.hooksPath'], {
      accept: [1],
    });
  const [origin = '', value] = await read('--show-origin');
  if (value === undefined) return undefined;
  // It may be set in an included file, the system's or a worktree's, which `--global` would not reach.
  const file = origin.startsWith('file:') ? path.resolve(top, origin.slice('file:'.length)) : undefined;
  const inGitFolder = file && relativeWithin(commonDir, fs.realpathSync.native(file));
  const where = file && inGitFolder !== 'config' ? ['--file', file.replaceAll(path.sep, '/')] : [];
  return {
    value,
    isOwn: inGitFolder !== undefined || value === (await read('--local'))[0],
    unset: shellLine(['git', 'config', ...where, '--unset-all', 'core.hooksPath']),
  };
}

/** A hooks folder that is merely missing is no fault: an install makes it. */
function whyDead(setting: HooksPath | undefined, folder: string, husky: string | undefined): Site['dead'] {
  const effect = 'so no hook of this repository runs at all';
  if (setting) {
    return {
      message: `core.hooksPath is ${shellWord(setting.value)}, which is no folder, ${effect}.`,
      fix: husky
        ? 'Run `npx husky`, which makes that folder.'
        : `Run \`${setting.unset}\`, or make that folder.`,
    };
  }
  return (
    readStats(folder) && { message: `${folder} is a broken link or a file, ${effect}.`, fix: 'Remove it.' }
  );
}

function readPlace(repository: Repository, folder: string): Site['place'] {
  if (relativeWithin(repository.commonDir, folder) !== undefined) return 'git-folder';
  const owner = locateRepository(folder);
  return owner && fs.realpathSync.native(owner.commonDir) === repository.commonDir ? 'work-tree' : 'outside';
}

function isHuskyFolder(folder: string): boolean {
  if (path.basename(folder) !== '_') return false;
  return fs.existsSync(path.join(folder, 'h')) || path.basename(path.dirname(folder)) === '.husky';
}
