import fs from 'node:fs';
import { expect, test } from 'vitest';
import { standIn } from '../refresh/support';
import { filler, fn, paidRepo } from '../support/engine';
import { buildGraph } from '../support/graph';
import { Repo } from '../support/repo';
import { GRAPH, STORE } from '../support/sample';

const FILES = { 'a.ts': fn('a'), ...filler(3) };
const GROWN = { 'a.ts': fn('a') + fn('more') };

/** Runs the next step that `check` prints, for as long as it prints one. Returns the steps. */
function followPrinted(repo: Repo) {
  const steps: string[] = [];
  for (;;) {
    const [, step] = /Next: +.+cli\.js'? (.+)/.exec(repo.cli(['check']).stdout) ?? [];
    if (!step) return steps;
    expect(steps).not.toContain(step);
    steps.push(step);
    const agent = step.includes('agent') && !step.includes('no-agent');
    const { code, stderr } = repo.cli([
      ...step.split(' '),
      ...(agent ? ['--yes', '--command', standIn().command] : []),
    ]);
    expect(code, stderr).toBe(0);
  }
}

const withPluginsGraph = () => buildGraph(Repo.with(FILES).write({ 'a.ts': `// Not in git.\n${fn('a')}` }));

test.each<[string, () => Repo | Promise<Repo>, string[]]>([
  [
    'a coarse cosmetic edit',
    () => withPluginsGraph().write({ 'a.ts': `// Note.\n${fn('a')}` }),
    ['sync . --all'],
  ],
  [
    'a deleted graph and an edit',
    async () => (await paidRepo(FILES)).write({ [GRAPH]: null, ...GROWN }),
    ['repair .', 'refresh . --with agent'],
  ],
  [
    'a deleted graph that was never seen, and an edit',
    () => withPluginsGraph().write({ [GRAPH]: null, ...GROWN }),
    ['build . --no-agent --full'],
  ],
  [
    'a cut-off store that was never seen',
    () => withPluginsGraph().write({ [STORE]: '{' }),
    ['build . --no-agent --full'],
  ],
  [
    'a new file over 512 MB',
    async () => {
      const repo = (await paidRepo(FILES)).write({ 'dump.sql': '' });
      fs.truncateSync(repo.path('dump.sql'), 513 * 2 ** 20);
      return repo;
    },
    ['refresh . --with agent'],
  ],
])('the printed steps end fresh after %s', async (_, arrange, steps) => {
  const repo = await arrange();
  expect([followPrinted(repo), repo.cli(['check', '--fail-on', 'stale']).code]).toEqual([steps, 0]);
});
