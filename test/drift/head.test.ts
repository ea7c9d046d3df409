import path from 'node:path';
import { expect, test } from 'vitest';
import { locateRepository, readLooseHead } from '../../src/system/git/repository';
import { tempFolder } from '../support/repo';
import { freshRepo } from '../support/sample';

test.each([
  ['on a branch', ['switch -c feature/x'], true],
  ['detached', ['switch --detach HEAD~'], true],
  ['with packed refs', ['pack-refs --all'], false],
  ['with a packed ref that is outdated', ['pack-refs --all', 'reset --hard HEAD~'], true],
  [
    'on an alias of a branch',
    ['symbolic-ref refs/heads/alias refs/heads/main', 'symbolic-ref HEAD refs/heads/alias'],
    false,
  ],
])("%s, a check names git's HEAD", (_, commands, isLoose) => {
  const repo = freshRepo().commit();
  for (const command of commands) repo.git(...command.split(' '));
  expect(readLooseHead(locateRepository(repo.root)!)).toBe(isLoose ? repo.head() : undefined);
  expect(repo.check().headCommit).toBe(repo.head());
});

test('a linked worktree has its own HEAD', () => {
  const repo = freshRepo().commit();
  const linked = path.join(tempFolder(), 'linked');
  repo.git('worktree', 'add', '-b', 'older', linked, 'HEAD~');
  expect(readLooseHead(locateRepository(linked)!)).toBe(repo.git('rev-parse', 'older'));
});

test('a branch without a commit has no HEAD', () => {
  const repo = freshRepo();
  repo.git('checkout', '--orphan', 'new');
  expect(repo.check().headCommit).toBeNull();
});
