// Both branches of a committed graph touch one file's nodes. A teammate who made neither merges them.
import { describe, expect, test } from 'vitest';
import { check, cloneOf, filler, fn, nodeOf, paidRepo, refresh, sync } from '../support/engine';
import { type Repo, sha256 } from '../support/repo';
import { GRAPH } from '../support/sample';

const C = 'function:c.ts:c';
const TEXT = fn('c');
const EDITED = TEXT.replace("'c'", '1');

type Change = (repo: Repo) => unknown;

const edit = (text: string) => (repo: Repo) => sync(repo.write({ 'c.ts': text }), { all: true });
const reword = (id: string) => (repo: Repo) =>
  repo.editJson(GRAPH, ({ nodes }) => (nodes.find((node) => node.id === id).summary = `Reworded ${id}.`));

describe.each(['into the first', 'into the second'])('merged %s', (direction) => {
  async function merged(first: Change, second: Change) {
    const origin = await paidRepo({ 'c.ts': TEXT, ...filler() }, { committed: true });
    const branches = Object.entries({ first, second });
    for (const [name, change] of branches) {
      origin.git('switch', '-qc', name, 'main');
      await change(origin);
      origin.commit();
    }
    const [ours, theirs] = direction.endsWith('first') ? ['first', 'second'] : ['second', 'first'];
    const clone = cloneOf(origin, '--branch', ours);
    clone.cli(['install', '--no-claude']);
    clone.git('merge', '-q', `origin/${theirs}`);
    await sync(clone);
    expect(await check(clone)).toMatchObject({ state: 'fresh', damage: null });
    return clone;
  }

  test('a new function and a comment', async () => {
    const repo = await merged(edit(TEXT + fn('more')), edit(`// Header.\n${TEXT}`));
    expect([nodeOf(repo, C).lineRange, nodeOf(repo, 'function:c.ts:more')?.lineRange]).toEqual([
      [2, 4],
      [5, 7],
    ]);
  });

  test('a new summary, and an edit of what it describes', async () => {
    const repo = await merged((side) => refresh(side, { files: ['c.ts'] }), edit(EDITED));
    expect(nodeOf(repo, C).tags).toContain('outdated');
  });

  test.each([
    ['the same edit', edit(EDITED)],
    ['a comment', edit(`// Header.\n${TEXT}`)],
  ])('an edit whose summary was renewed, and %s', async (_, other) => {
    const repo = await merged(async (side) => {
      await edit(EDITED)(side);
      await refresh(side, { outdated: true });
    }, other);
    expect([nodeOf(repo, C).tags, nodeOf(repo, C).summary]).toEqual([
      ['scripted'],
      expect.stringContaining(sha256(EDITED).slice(0, 6)),
    ]);
  });

  test('a reworded summary, and a move', async () => {
    const repo = await merged(reword(C), (side) => sync(side.write({ 'c.ts': null, 'z.ts': TEXT })));
    expect([nodeOf(repo, C), nodeOf(repo, 'function:z.ts:c').summary]).toEqual([undefined, `Reworded ${C}.`]);
  });

  test("a key of someone's own, and new summaries", async () => {
    const repo = await merged(
      (side) => side.editJson(GRAPH, ({ nodes }) => (nodes.find(({ id }) => id === C).owner = 'team')),
      (side) => refresh(side.write({ 'c.ts': TEXT + fn('more') })),
    );
    expect(nodeOf(repo, C).owner).toBe('team');
  });

  test('two summaries that were reworded', async () => {
    const repo = await merged(reword(C), reword('file:c.ts'));
    expect([C, 'file:c.ts'].map((id) => nodeOf(repo, id).summary)).toEqual([
      `Reworded ${C}.`,
      'Reworded file:c.ts.',
    ]);
  });

  test('a reworded summary, and lines that have moved', async () => {
    const repo = await merged(reword(C), edit(fn('more') + TEXT));
    expect(nodeOf(repo, C)).toMatchObject({
      summary: `Reworded ${C}.`,
      lineRange: [4, 6],
      tags: ['scripted'],
    });
  });
});
