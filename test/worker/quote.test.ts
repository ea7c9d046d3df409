import path from 'node:path';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { describeTokens } from '../../src/report/wording';
import { quoteRun, quoteWhole } from '../../src/worker/quote';
import { advisedWay } from '../../src/worker/ways';
import { describeQuote } from '../../src/worker/words';
import { Repo, tempFolder } from '../support/repo';
import { FILES, freshRepo } from '../support/sample';

/** Enough files for two batches. The last is in the second. */
const MANY = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => [`zoo/${index + 10}.ts`, `export function f${index}() {}\n`]),
);
const AGENT = path.resolve(__dirname, '../refresh/agent.mjs');
const standIn = (manner = '') => `node "${AGENT}" "${tempFolder()}" ${manner}`;
const failing = (at = 'zoo/39.ts') => ['--yes', '--command', standIn(`failing ${at}`)];

/** Its nodes take more room in a prompt than its text, so its size says little. */
const DENSE = {
  'src/dense.ts': Array.from({ length: 150 }, (_, index) => `export function f${index}() {}\n`).join(''),
};

test.each([
  ['build', () => Repo.with({ ...FILES, ...DENSE }), { build: true }, ['build', '.']],
  ['refresh', () => freshRepo().write(DENSE), {}, ['refresh', '.', '--with=agent']],
  ['rebuild', () => freshRepo().write(DENSE), { full: true }, ['refresh', '.', '--with=agent', '--full']],
])('the question before a %s has the cost that its run then quotes', async (_, make, request, args) => {
  const repo = make();
  const agent = { command: standIn(), env: {} };
  const { inputTokens } = await quoteRun({ area: areaAt(repo.root, '.'), request, agent });
  expect(repo.exists('.ua')).toBe(args[0] !== 'build');
  const { stdout } = repo.cli([...args, '--yes', '--command', agent.command]);
  expect(/Cost:.* about (\S+) input/.exec(stdout)?.[1]).toBe(describeTokens(inputTokens));
});

test('a build that failed after its last file is not called free', async () => {
  const repo = Repo.with(FILES);
  expect(repo.cli(['build', '.', ...failing('layers')]).code).toBe(1);
  const agent = { command: standIn(), env: {} };
  const cost = await quoteRun({ area: areaAt(repo.root, '.'), request: { build: true }, agent });
  expect(describeQuote(cost)).toMatch(/about [\d,]+ input tokens .* the layers and the tour/);
});

test('after a build that failed in part, only what is left is quoted', async () => {
  const repo = Repo.with({ ...FILES, ...MANY });
  const query = { area: areaAt(repo.root, '.'), request: { build: true } };
  const first = (await quoteWhole(query)).cost!;
  expect(repo.cli(['build', '.', ...failing()]).code).toBe(1);
  const left = (await quoteWhole(query)).cost!;
  expect([first.batches, left.batches]).toEqual([2, 1]);
  expect(left.files).toBeLessThan(first.files);
  expect(left.inputTokens).toBeLessThan(first.inputTokens);
});

test('after a refresh that failed in part, only what is left is advised', async () => {
  const repo = freshRepo().write(MANY);
  const query = { area: areaAt(repo.root, '.'), scanner: 'builtin' } as const;
  const first = (await advisedWay(query)).way.cost!;
  expect(repo.cli(['refresh', '.', '--with=agent', ...failing()]).code).toBe(1);
  const left = (await advisedWay(query)).way.cost!;
  expect([first.batches, left.batches]).toEqual([2, 1]);
  expect(left.inputTokens).toBeLessThan(first.inputTokens);
});
