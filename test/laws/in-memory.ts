// Plays a history on the pure core: assembly, memory, the search for damage, and the merge. It touches no disk.
import { expect } from 'vitest';
import type { Area } from '../../src/area/area';
import type { Edition } from '../../src/area/data-files';
import { isCosmeticEdit } from '../../src/facts/nodes/fit';
import { Outlines } from '../../src/facts/outlines';
import { Scan } from '../../src/facts/scan';
import { Source } from '../../src/facts/source';
import { newEdge } from '../../src/graph/edge-types';
import { mapSides, mergeGraphs, mergeStores } from '../../src/graph/merge';
import { emptyGraph } from '../../src/graph/model';
import { splitGraph } from '../../src/graph/parts';
import { emptyStore, Store } from '../../src/graph/store';
import { markCurrent } from '../../src/graph/tags';
import { digestWords } from '../../src/memory/analysis';
import { findDamage } from '../../src/memory/damage';
import { learnEdition } from '../../src/memory/learn';
import { Memory } from '../../src/memory/memory';
import { assemble, type Assembly, type Plan } from '../../src/update/assembly/assemble';
import type { Trails } from '../../src/update/assembly/trails';
import { takeBack } from '../../src/update/undo';
import { sha256 } from '../support/repo';
import { type Data, Ledger } from './ledger';
import { editByHand, runPlugin } from './others';
import { dice, EDITS, editTree, FIRST_TREE, type Pick, type Tree } from './trees';

const AREA: Area = {
  root: '/nowhere',
  name: '.',
  dir: '/nowhere',
  dataDir: '',
  repository: undefined,
  gitFolder: '',
};
const slots = new Map();
const outlines = new Outlines({
  slot: (name) => ({ read: () => slots.get(name), write: (_, value) => slots.set(name, value) }),
});
const sources = new Map<string, Source>();

function sourceOf(file: string, text: string) {
  if (!sources.has(file + text)) sources.set(file + text, Source.of(file, outlines, Buffer.from(text)));
  return sources.get(file + text);
}

const scanOf = (tree: Tree) =>
  new Scan(
    AREA,
    Object.keys(tree)
      .sort()
      .map((file) => sourceOf(file, tree[file])),
    outlines,
  );
const dataOf = ({ graph, store }: Edition): Data => ({ graph, store: store.raw });
const editionOf = ({ graph, store }: Data): Edition => ({ graph, store: new Store(store) });
const takeAll = (tree: Tree): Plan => ({ takes: Object.keys(tree).map((path) => ({ path })), removals: [] });

const PROJECT = {
  name: 'x',
  languages: [],
  frameworks: [],
  description: '',
  analyzedAt: '',
  gitCommitHash: '',
};
const BLANK = { graph: { ...emptyGraph(), project: PROJECT }, store: emptyStore() };

interface Checkout {
  readonly tree: Tree;
  readonly edition: Edition;
  /** Set for as long as no one else has written the graph. */
  readonly trails?: Trails;
  /** It has had all of its facts, and only we have written it since. */
  readonly isWhole?: boolean;
}

export async function buildFirst(tree: Tree) {
  const materials = { scan: scanOf(tree), memory: new Memory(), readTexts: async () => new Map() };
  return (await assemble(BLANK, takeAll(tree), materials)).graph;
}

class World {
  readonly ledger = new Ledger();
  readonly memory = new Memory();
  here: Checkout = { tree: this.ledger.see(FIRST_TREE), edition: BLANK };
  /** The other branch or worktree, and what the two have in common. */
  there = this.here;
  base = this.here;

  private readonly readTexts = async (wanted: readonly { hash: string }[]) =>
    new Map(wanted.map(({ hash }) => [hash, Buffer.from(this.ledger.readText(hash))]));

  /** Compares the graph with memory, which learns what is sound. Every command starts so. */
  async inspect() {
    const { tree, edition } = this.here;
    const covered = splitGraph(edition.graph);
    const bare = [...edition.store.entries].filter(([file]) => !covered.has(file));
    const comparison = await findDamage(edition, this.memory, {
      judge: async (restamps) => {
        const pairs = restamps.map(({ path, from, to }) =>
          [from, to].map((hash) => sourceOf(path, this.ledger.readText(hash))),
        );
        return scanOf(tree).compute(() => pairs.map(([from, to]) => isCosmeticEdit(from, to)), pairs.flat());
      },
      uncovered: new Map(bare.map(([file, { hash }]) => [file, [hash]])),
      wasOwed: () => true,
    });
    learnEdition(this.memory, comparison.mended, { ...comparison, origin: 'met' });
    this.here = { tree, edition: comparison.mended };
  }

  async assemble(all: boolean, paidSince?: number) {
    const { tree, edition, trails } = this.here;
    const removals = [...splitGraph(edition.graph).keys()].filter((file) => !(file in tree));
    const parts = splitGraph(edition.graph);
    const takes = Object.keys(tree).flatMap((path) => {
      const hash = edition.store.get(path)?.hash;
      const isUnfitted = hash && this.memory.findWrittenFor(path, hash, parts.get(path)?.nodes ?? []);
      // Any pair will do for a move: the laws must not depend on a good guess.
      const from = hash ? undefined : removals.shift();
      return all || isUnfitted || hash !== sha256(tree[path]) ? [{ path, from, isSparing: !all }] : [];
    });
    const materials = { scan: scanOf(tree), memory: this.memory, readTexts: this.readTexts, trails };
    const fitted = new Set(takes.map(({ path }) => path));
    return { ...(await assemble(edition, { takes, removals, paidSince }, materials)), fitted, all };
  }

  save(edition: Assembly & { fitted: Set<string>; all: boolean }) {
    learnEdition(this.memory, edition, { origin: 'assembled', fitted: edition.fitted });
    this.here = {
      tree: this.here.tree,
      edition: editionOf(JSON.parse(JSON.stringify(dataOf(edition)))),
      trails: edition.trails,
      isWhole: edition.all || this.here.isWhole,
    };
  }

  async sync(all: boolean) {
    const { tree } = this.here;
    const before = dataOf(this.here.edition);
    this.save(await this.assemble(all));
    const after = dataOf(this.here.edition);
    this.ledger.expectNoQuietLie(after);
    if (this.here.isWhole) this.ledger.expectSameFacts(after, await buildFirst(tree));
    if (all) {
      this.ledger.expectNothingLost(before, after, tree);
    } else {
      this.ledger.expectSmallDiff(before, after, tree, await buildFirst(tree));
    }
    this.ledger.expectNoneUndone(after);
    expect(dataOf(await this.assemble(all)), 'a second sync').toEqual(after);
  }

  /** A model describes the files that memory does not know. Memory learns each answer when it arrives. */
  async pay(pick: Pick) {
    const { tree } = this.here;
    const { graph, store } = await this.assemble(true);
    const owed = [...splitGraph(graph)].filter(
      ([file, part]) =>
        sourceOf(file, tree[file]).withheld === undefined &&
        !(this.memory.knowsText(file, [sha256(tree[file])]) && digestWords(part)),
    );
    const asked = owed.map(([file]) => [file, sha256(tree[file])] as const);
    this.ledger.expectUnpaid(asked);
    const since = this.memory.now();
    for (const [path, part] of owed) {
      const { hash, raw: entry } = store.get(path);
      const nodes = part.nodes.map((node) => ({
        ...markCurrent(node),
        summary: this.ledger.summarise(node, hash),
        tags: ['scripted'],
      }));
      const edges = [...part.edges, newEdge(nodes[0].id, pick(graph.nodes).id, 'related')];
      this.memory.learn({ ...part, nodes, edges, path, hash, entry }, { origin: 'answer' });
    }
    return { since, asked };
  }

  async refresh(pick: Pick) {
    const { since, asked } = await this.pay(pick);
    this.save(await this.assemble(true, since));
    this.ledger.expectNoQuietLie(dataOf(this.here.edition));
    return { since, asked };
  }

  notePaid(asked: readonly (readonly [string, string])[]) {
    for (const [, hash] of asked) this.ledger.paid.add(hash);
  }
}

const COMMANDS: Record<string, (world: World, pick: Pick) => unknown> = {
  sync: (world) => world.sync(false),
  'sync --all': (world) => world.sync(true),
  refresh: async (world, pick) => world.notePaid((await world.refresh(pick)).asked),
  'refresh, killed before its save': async (world, pick) => world.notePaid((await world.pay(pick)).asked),
  'refresh and undo': async (world, pick) => {
    const { ledger, memory, here } = world;
    const written = ledger.listSummaries().length;
    const { since } = await world.refresh(pick);
    takeBack(memory, world.here.edition.graph, here.edition.graph, since);
    learnEdition(memory, here.edition, { origin: 'assembled' });
    for (const summary of ledger.listSummaries(written)) ledger.undone.add(summary);
    world.here = here;
  },
  plugin: async (world, pick) => {
    const { tree, edition } = world.here;
    const output = runPlugin(dataOf(edition), tree, pick, world.ledger);
    world.here = { tree, edition: editionOf(output) };
    await world.inspect();
    world.notePaid(output.analysed.map((file) => [file, sha256(tree[file])]));
  },
  'edit by hand': async (world, pick) => {
    world.here = {
      ...world.here,
      edition: editionOf(editByHand(dataOf(world.here.edition), pick, world.ledger)),
    };
    await world.inspect();
  },
  'switch, with the graph': (world) => ([world.here, world.there] = [world.there, world.here]),
  'switch, without the graph': (world) => (world.here = { ...world.here, tree: world.there.tree }),
  merge: async (world, pick) => {
    const sides = { base: world.base, ours: world.here, theirs: world.there };
    const files = Object.keys({ ...sides.ours.tree, ...sides.theirs.tree }).flatMap((file) => {
      const { base, ours, theirs } = mapSides(sides, ({ tree }) => tree[file]);
      const text = base === ours ? theirs : base === theirs ? ours : pick([ours, theirs]);
      return text === undefined ? [] : [[file, text]];
    });
    const graph = mergeGraphs(mapSides(sides, ({ edition }) => edition.graph));
    const store = mergeStores(mapSides(sides, ({ edition }) => edition.store));
    [world.base, world.here] = [world.there, { tree: Object.fromEntries(files), edition: { graph, store } }];
    await world.inspect();
  },
};

export const STEPS_IN_MEMORY = [...EDITS, ...Object.keys(COMMANDS), ...Object.keys(COMMANDS)];

export async function playInMemory(history: readonly (readonly [step: string, seed: number])[]) {
  const world = new World();
  await COMMANDS.refresh(world, dice(0));
  world.base = world.there = world.here;
  for (const [step, seed] of [...history, ['sync --all', 0] as const]) {
    const { here, ledger } = world;
    if (step in COMMANDS) await COMMANDS[step](world, dice(seed));
    else world.here = { ...here, tree: ledger.see(editTree(here.tree, step, dice(seed), ledger.trees)) };
  }
}
