import { expect, test } from 'vitest';
import { edgesOf, filler, fn, sync } from '../support/engine';
import { buildGraph, edge } from '../support/graph';
import { Repo } from '../support/repo';

const use = (body: string) =>
  `import fs from 'fs';\nimport wipe from '@/store';\nexport function remove() {\n  ${body};\n}\n`;

test.each([
  ['goes where the caller only uses another default import', 'fs.rmSync("x")', []],
  ['goes where only a message names the callee', 'throw new Error("cannot erase this")', []],
  ['stays where a default import may be the callee', 'wipe()', ['use.ts:remove > store.ts:erase']],
  ['stays where a string may call it', 'all["erase"]("a b")', ['use.ts:remove > store.ts:erase']],
])("a model's call %s", async (_, body, calls) => {
  const repo = buildGraph(
    Repo.with({ 'store.ts': fn('erase'), 'use.ts': use('all.erase()'), ...filler() }),
    '.',
    {
      edges: [edge('function:use.ts:remove', 'function:store.ts:erase', 'calls')],
    },
  );
  await sync(repo.write({ 'use.ts': use(body) }));
  expect(edgesOf(repo, 'calls')).toEqual(calls);
});
