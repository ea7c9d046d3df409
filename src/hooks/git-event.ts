import path from 'node:path';
import { UserError } from '../system/errors';
import type { Repository } from '../system/git/repository';
import { sentenceList } from '../system/text';
import { readLatin1 } from './layout';

/** `git am` fires none of the first four. */
export const HOOK_NAMES = [
  'post-commit',
  'post-merge',
  'post-checkout',
  'post-rewrite',
  'post-applypatch',
] as const;
export type HookName = (typeof HOOK_NAMES)[number];

/** The steps of a to-do list that make a commit. After any of them, a rebase ends with post-rewrite. */
const COMMIT_STEP = /^(p|pick|r|reword|e|edit|s|squash|f|fixup|m|merge|revert) /;

/** Whether a hook marks the end of an operation that moved HEAD. A series of commits has one end. */
export function endsOperation(
  repository: Repository | undefined,
  name: string,
  args: readonly string[],
): boolean {
  const readLines = (file: string): string[] =>
    (repository && readLatin1(path.join(repository.gitDir, file))?.trim().split(/\r?\n/)) ?? [];
  const countCommits = (file: string): number =>
    readLines(file).filter((line) => COMMIT_STEP.test(line)).length;
  const rebaseGoesOn = (): boolean => countCommits('rebase-merge/git-rebase-todo') > 0;
  const rebaseMadeIt = (): boolean => COMMIT_STEP.test(readLines('rebase-merge/done').at(-1) ?? '');

  switch (name) {
    case 'post-merge':
      return true;
    case 'post-checkout':
      return args[2] === '1' && !rebaseGoesOn();
    case 'post-rewrite':
      return args[0] === 'rebase' || !(rebaseGoesOn() || rebaseMadeIt());
    case 'post-commit':
      // The list of a cherry-pick or a revert still holds the commit that was just made.
      return !rebaseGoesOn() && !rebaseMadeIt() && countCommits('sequencer/todo') <= 1;
    case 'post-applypatch': {
      const isRebase = readLines('rebase-apply/rebasing').length > 0;
      return !isRebase && readLines('rebase-apply/next')[0] === readLines('rebase-apply/last')[0];
    }
    default:
      throw new UserError(`${name} is not one of the hooks ${sentenceList(HOOK_NAMES)}`);
  }
}
