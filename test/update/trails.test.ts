import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { listWhole } from '../../src/update/assembly/trails';
import { openDraft } from '../../src/update/draft';
import { readTrails } from '../../src/update/kept-trails';
import { syncArea } from '../../src/update/sync';
import { Repo, tempFolder } from '../support/repo';

const FILES = { 'a.ts': 'export function a() {}\n', 'b.ts': "import { a } from './a';\na();\n" };

const listLinked = async (root: string) => [...listWhole(readTrails(await openDraft(areaAt(root, '.'))))];

test('trails serve a new worktree, which then need not link the area again', async () => {
  const repo = Repo.with(FILES);
  repo.cli(['build', '.', '--no-agent']);
  await syncArea(areaAt(repo.root, '.'), { all: true });
  const worktree = tempFolder();
  repo.git('worktree', 'add', '-q', worktree);
  expect(await listLinked(worktree)).toEqual(expect.arrayContaining(['a.ts', 'b.ts']));
});
