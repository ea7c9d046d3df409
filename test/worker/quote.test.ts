import path from 'node:path';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { quoteWhole } from '../../src/worker/quote';
import { advisedWay } from '../../src/worker/ways';
import { Repo, tempFolder } from '../support/repo';
import { FILES, freshRepo } from '../support/sample';

/** Enough files for two batches. The last is in the second. */
const MANY = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => [`zoo/${index + 10}.ts`, `export function f${index}() {}\n`]),
);
const AGENT = path.resolve(__dirname, '../refresh/agent.mjs');
const failing = () => ['--yes', '--command', `node "${AGENT}" "${tempFolder()}" failing zoo/39.ts`];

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
