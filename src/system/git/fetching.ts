import { shellLine } from '../programs/shell';
import type { Git } from './git';

/**
 * The command that brings what a shallow or partial clone left out, and a ref if one is given. Undefined if
 * the clone is whole and no ref is wanted. We never run it ourselves.
 */
export async function readFetchCommand(git: Git, ref?: string): Promise<string | undefined> {
  const isShallow = (await git.text(['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  const filter = await git.text(['config', '--get-regexp', '^remote\\..*\\.partialclonefilter$'], {
    accept: [1],
  });
  const flags = [...(isShallow ? ['--unshallow'] : []), ...(filter ? ['--refetch', '--no-filter'] : [])];
  if (ref === undefined) return flags.length > 0 ? shellLine(['git', 'fetch', ...flags]) : undefined;

  const remotes = (await git.text(['remote'])).split('\n').filter(Boolean);
  const short = ref.replace(/^(refs\/)?remotes\//, '');
  const owner = remotes.find((remote) => short.startsWith(`${remote}/`));
  const remote = owner ?? (remotes.includes('origin') ? 'origin' : remotes[0]);
  if (remote === undefined) return undefined;
  // A clone of one branch keeps no other that it fetches, unless it is told under which name.
  const branch = `${short.slice(owner ? owner.length + 1 : 0)}:${owner ? `refs/remotes/${short}` : ref}`;
  const wanted = /^[0-9a-f]{40,64}$/.test(ref) ? [ref] : /^HEAD\b|^-|[~^@:]/.test(ref) ? [] : [branch];
  return shellLine(['git', 'fetch', ...flags, remote, ...wanted]);
}
