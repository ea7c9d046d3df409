import fs from 'node:fs';
import path from 'node:path';

/** A git work tree. It is found without running git, so that it is known where git cannot run. */
export interface Repository {
  readonly top: string;
  /** This work tree's own git folder. */
  readonly gitDir: string;
  /** The git folder that linked worktrees share. */
  readonly commonDir: string;
}

/** The innermost repository that holds a folder. */
export function locateRepository(folder: string): Repository | undefined {
  for (let top = folder; ; top = path.dirname(top)) {
    const dotGit = path.join(top, '.git');
    const gitDir = follow(dotGit, /^gitdir: (.+)/) ?? dotGit;
    if (fs.existsSync(path.join(gitDir, 'HEAD'))) {
      return { top, gitDir, commonDir: follow(path.join(gitDir, 'commondir'), /^(.+)/) ?? gitDir };
    }
    if (path.dirname(top) === top) return undefined;
  }
}

const OPERATION_FILES = [
  'index.lock',
  'rebase-merge',
  'rebase-apply',
  'sequencer',
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  // With reftable the two above are no files, and this one alone shows a cherry-pick or a revert.
  'MERGE_MSG',
  'BISECT_LOG',
];

/** Whether a merge, a rebase or the like is under way. */
export function isMidOperation({ gitDir }: Repository): boolean {
  return OPERATION_FILES.some((name) => fs.existsSync(path.join(gitDir, name)));
}

/** HEAD's commit, where a plain file spells it out. Otherwise, as with packed refs, only git can tell. */
export function readLooseHead({ gitDir, commonDir }: Repository): string | undefined {
  const head = path.join(gitDir, 'HEAD');
  const branch = readMatch(head, /^ref: (refs\/heads\/.+)/);
  return readMatch(branch ? path.join(commonDir, branch) : head, /^([0-9a-f]{40}|[0-9a-f]{64})\n$/);
}

/** The folder that one of git's pointer files names. */
function follow(file: string, pattern: RegExp): string | undefined {
  const target = readMatch(file, pattern);
  return target && path.resolve(path.dirname(file), target.trim());
}

/** The pattern's first group in a regular file. */
function readMatch(file: string, pattern: RegExp): string | undefined {
  try {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
    return pattern.exec(fs.readFileSync(file, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}
