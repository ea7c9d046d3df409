import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { snooze } from '../../src/drift/snooze';
import { reportOn } from '../../src/report/assess';
import type { Repo } from '../support/repo';
import { DB, freshRepo } from '../support/sample';

const report = (repo: Repo) => reportOn(areaAt(repo.root, '.'), { markers: 'write' });
const isSnoozed = async (repo: Repo) => (await report(repo)).snoozed;
const withFunction = (name: string) => ({ 'src/db.ts': `${DB}export function ${name}() {}\n` });

test('a snooze holds across branches that are fresh or have other drift, also for texts edited since', async () => {
  const repo = freshRepo();
  repo.git('branch', 'other');
  repo.git('switch', '-qc', 'task');
  snooze(await report(repo.write({ ...withFunction('a'), 'src/log.ts': null }).commit()));
  expect(await isSnoozed(repo.write(withFunction('b')).commit())).toBe(true);
  repo.git('switch', '-q', 'main');
  expect(await report(repo)).toMatchObject({ state: 'fresh', snoozed: false });
  repo.git('switch', '-q', 'other');
  expect(await isSnoozed(repo.write({ 'new.ts': '' }).commit())).toBe(false);
  repo.git('switch', '-q', 'task');
  expect(await isSnoozed(repo)).toBe(true);
  expect(await isSnoozed(repo.write(withFunction('c')))).toBe(true);
});

test('a snooze does not hide a new edit after the area was fresh', async () => {
  const repo = freshRepo();
  snooze(await report(repo.write(withFunction('a'))));
  await report(repo.write({ 'src/db.ts': DB }));
  expect(await isSnoozed(repo.write(withFunction('b')))).toBe(false);
});

test('a snoozed cosmetic edit may grow, but not turn structural', async () => {
  const repo = freshRepo();
  snooze(await report(repo.write({ 'src/db.ts': `// One.\n${DB}` })));
  expect(await isSnoozed(repo.write({ 'src/db.ts': `// Two.\n${DB}` }))).toBe(true);
  expect(await isSnoozed(repo.write(withFunction('a')))).toBe(false);
});

test('a snooze that lists paths alone still holds', async () => {
  const repo = freshRepo().write({
    ...withFunction('a'),
    '.ua/drift/snooze.json': '{"paths":["src/db.ts"]}',
  });
  expect(await isSnoozed(repo)).toBe(true);
});
