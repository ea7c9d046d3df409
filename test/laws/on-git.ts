// Plays a history on a real repository, through the commands as the CLI and the editor call them.
import fs from 'node:fs';
import { expect } from 'vitest';
import { edgeKey } from '../../src/graph/model';
import { finish } from '../../src/refresh/finish';
import { OrderFolder } from '../../src/refresh/orders/orders';
import { nextStep, publish } from '../../src/refresh/pipeline';
import { type Request, startWork } from '../../src/refresh/start';
import { uniqueBy } from '../../src/system/collections';
import { areaOf, answerTo, buildFree, check, repair, sync, undo, worktreeOf } from '../support/engine';
import { fileId } from '../support/graph';
import { killAt } from '../support/kill';
import { Repo, sha256 } from '../support/repo';
import { GRAPH, META, savedFiles, STORE } from '../support/sample';
import { buildFirst } from './in-memory';
import { type Data, Ledger } from './ledger';
import { editByHand, runPlugin } from './others';
import { dice, EDITS, editTree, FIRST_TREE, listFunctions, type Pick, type Tree } from './trees';

/**
 * A model may describe a function that is too small for a first build. Where the text that the plugin read is
 * not to be had, a function that has become small cannot be told from one, and keeps its summary.
 */
function withoutSmallFunctions({ graph, store }: Data, tree: Tree): Data {
  const isSmall = ({ type, name, filePath, tags }) =>
    type === 'function' &&
    !tags.includes('not-summarised') &&
    listFunctions(tree[filePath]).some((found) => found.name === name) &&
    listFunctions(tree[filePath]).every((found) => found.name !== name || !found.hasNode);
  const files = new Map(graph.nodes.filter(isSmall).map(({ id, filePath }) => [id, fileId(filePath)]));
  const edges = graph.edges
    .filter(({ target }) => !files.has(target))
    .map((edge) => ({ ...edge, source: files.get(edge.source) ?? edge.source }));
  return {
    graph: { nodes: graph.nodes.filter(({ id }) => !files.has(id)), edges: uniqueBy(edges, edgeKey) },
    store,
  };
}

class World {
  readonly ledger = new Ledger();
  /** The main checkout, and a worktree once there is one. The first is where the user is. */
  readonly checkouts: Repo[];

  constructor(readonly isCommitted: boolean) {
    const ignored = isCommitted ? 'STALE.json\n' : '.ua/\n';
    this.checkouts = [Repo.with({ ...this.ledger.see(FIRST_TREE), '.gitignore': ignored })];
  }

  get repo() {
    return this.checkouts[0];
  }

  readTree(): Tree {
    const names = fs.readdirSync(this.repo.root, { recursive: true, encoding: 'utf8' });
    const files = names
      .map((name) => name.replaceAll('\\', '/'))
      .filter((name) => /^\w.*\.(ts|json)$/.test(name));
    return this.ledger.see(Object.fromEntries(files.sort().map((file) => [file, this.repo.read(file)])));
  }

  /** Undefined while a data file is missing or broken. */
  readData(): Data | undefined {
    try {
      return { graph: this.repo.json(GRAPH), store: this.repo.json(STORE) };
    } catch {
      return undefined;
    }
  }

  writeData({ graph, store }: Data) {
    this.repo.writeJson(GRAPH, graph).writeJson(STORE, store);
  }

  /** Runs a command that assembles, and holds its result to the laws that bind them all. */
  async run(command: () => Promise<unknown>) {
    const [{ damage, obstacle }, tree] = [await check(this.repo), this.readTree()];
    const before = damage || obstacle ? undefined : this.readData();
    const asked = await command();
    const after = this.readData();
    this.ledger.expectNoQuietLie(after);
    this.ledger.expectNothingLost(before ?? after, after, tree, Array.isArray(asked) ? asked : []);
    this.ledger.expectNoneUndone(after);
    expect((await check(this.repo)).damage, 'no damage of our own').toBeNull();
    return { before, after, tree };
  }

  async sync(all: boolean) {
    const { before, after, tree } = await this.run(() => sync(this.repo, { all, consent: true }));
    if (all) this.ledger.expectSameFacts(withoutSmallFunctions(after, tree), await buildFirst(tree));
    else if (before && this.isTrue(before))
      this.ledger.expectSmallDiff(before, after, tree, await buildFirst(tree));
    await sync(this.repo, { all });
    expect(this.readData(), 'a second sync').toEqual(after);
  }

  /** A model answers each order, unless a kill comes first. Returns the files that it was asked about. */
  async refresh(pick: Pick, request: Request = {}) {
    const { ledger } = this;
    const others = Object.keys(this.readTree()).map(fileId);
    const work = await startWork(areaOf(this.repo), request);
    const files: string[] = [];
    let step = await nextStep(work);
    for (; 'orders' in step; step = await nextStep(work, true)) {
      publish(work, step);
      for (const order of step.orders) {
        const asked = order.task === 'analyze' ? [...order.files] : [];
        ledger.expectUnpaid(asked.filter(([file]) => !request.files?.includes(file)));
        const nodes = (asked.length > 0 ? order.nodes : []).map((node) => ({
          id: node.id,
          summary: ledger.summarise(node, order.files.get(String(node.filePath))),
          tags: ['scripted'],
        }));
        const edges = nodes.map(({ id }) => ({ source: id, target: pick(others), type: 'related' }));
        const answer = asked.length > 0 ? { nodes, edges } : answerTo(order);
        new OrderFolder(work.area).writeAnswer(order, Buffer.from(JSON.stringify(answer)));
        for (const [, hash] of asked) ledger.paid.add(hash);
        files.push(...asked.map(([file]) => file));
      }
    }
    await finish(work, step);
    return files;
  }

  /** Does as advised, until the advice is that there is nothing to do. */
  async followAdvice(pick: Pick, until = ['none']) {
    const { repo } = this;
    const steps = {
      repair: () => repair(repo),
      sync: () => this.sync(false),
      'sync-all': () => this.sync(true),
      refresh: () => this.run(() => this.refresh(pick)),
      build: () => this.run(() => this.refresh(pick, { build: true })),
      rebuild: () => buildFree(repo),
    };
    const taken: string[] = [];
    for (let report = await check(repo); !until.includes(report.advice.step); report = await check(repo)) {
      const { step, why } = report.advice;
      expect(step in steps && !taken.includes(step), `the advice after [${taken}] is ${step}: ${why}`).toBe(
        true,
      );
      taken.push(step);
      await steps[step]();
    }
  }

  /** Follows the advice for as long as the data files cannot be read. */
  async makeReadable(pick: Pick) {
    if (!this.readData() || this.repo.exists('.ua/drift/journal.json'))
      await this.followAdvice(pick, ['none', 'refresh']);
  }

  /** Whether a graph has no lie that the plugin or a merge put there, which a sync has to touch. */
  private isTrue(data: Data) {
    try {
      this.ledger.expectNoQuietLie(data);
      return true;
    } catch {
      return false;
    }
  }
}

async function merge(world: World, pick: Pick) {
  const { repo } = world;
  const branches = repo.commit().git('branch', '--format=%(refname:short)').split('\n');
  try {
    repo.git('merge', '-q', '--no-commit', ...pick([[], [], ['-X', 'ours']]), pick(branches));
  } catch {
    const conflicted = repo.git('diff', '--name-only', '--diff-filter=U').split('\n');
    for (const file of conflicted.filter((name) => /^\w/.test(name)))
      repo.write({ [file]: pick(world.ledger.trees)[file] ?? FIRST_TREE['lib/d.ts'] });
    if (world.isCommitted && pick([true, false, false])) repo.git('checkout', 'HEAD', '--', '.ua');
  }
  world.readTree();
  await world.makeReadable(pick);
  // The graph may have merged while meta.json did not.
  if (repo.read(META).includes('<<<<<<<')) await world.sync(false);
  repo.commit();
}

const COMMANDS: Record<string, (world: World, pick: Pick) => unknown> = {
  sync: (world) => world.sync(false),
  'sync --all': (world) => world.sync(true),
  refresh: (world, pick) => world.run(() => world.refresh(pick, pick([{}, {}, { outdated: true }]))),
  'refresh --files': (world, pick) =>
    world.run(() => world.refresh(pick, { files: [pick(Object.keys(world.readTree()))] })),
  'build --no-agent --full': (world) => world.run(() => buildFree(world.repo)),
  advice: (world, pick) => world.followAdvice(pick),
  undo: async (world, pick) => {
    const { repo, ledger } = world;
    // What an interrupted run has left would count as this one's.
    if (repo.exists('.ua/drift/job.json')) await world.refresh(pick);
    const [before, paid, written] = [savedFiles(repo), new Set(ledger.paid), ledger.listSummaries().length];
    await pick([() => world.refresh(pick), () => sync(repo, { all: pick([true, false]), consent: true })])();
    if (String(savedFiles(repo)) === String(before)) return;
    await undo(repo);
    expect(savedFiles(repo), 'undo is exact').toEqual(before);
    for (const hash of ledger.paid) if (!paid.has(hash)) ledger.paid.delete(hash);
    for (const summary of ledger.listSummaries(written)) ledger.undone.add(summary);
  },
  kill: async (world, pick) => {
    const command = pick([() => world.refresh(pick), () => sync(world.repo, { all: true, consent: true })]);
    await killAt(pick([...Array(40).keys()]), command);
    await world.makeReadable(pick);
  },
  plugin: async (world, pick) => {
    const { repo, ledger } = world;
    const tree = world.readTree();
    await check(repo);
    const output = runPlugin(world.readData(), tree, pick, ledger, repo.head());
    world.writeData(output);
    repo.editJson(META, (meta) => (meta.gitCommitHash = repo.head()));
    await check(repo);
    for (const file of output.analysed) ledger.paid.add(sha256(tree[file]));
  },
  'edit by hand': async (world, pick) => {
    await repair(world.repo);
    world.writeData(editByHand(world.readData(), pick, world.ledger));
    await check(world.repo);
  },
  'cut off': async (world, pick) => {
    await check(world.repo);
    world.repo.write({ [pick([GRAPH, STORE])]: pick(['{\n  "version": ', null]) });
    await world.makeReadable(pick);
  },
  commit: ({ repo }) => repo.commit(),
  switch: ({ repo, checkouts }, pick) => {
    const taken = checkouts.slice(1).map((other) => other.git('branch', '--show-current'));
    const branch = pick(['main', 'topic', 'task'].filter((name) => !taken.includes(name)));
    repo.commit().git('switch', '-q', ...(repo.git('branch', '--list', branch) ? [] : ['-c']), branch);
  },
  merge,
  worktree: async (world, pick) => {
    const { checkouts, repo } = world;
    if (checkouts.length > 1) checkouts.reverse();
    else checkouts.unshift(worktreeOf(repo.commit(), 'aside'));
    await world.makeReadable(pick);
  },
};

export const STEPS_ON_GIT = [
  ...EDITS,
  ...Object.keys(COMMANDS),
  'sync',
  'refresh',
  'switch',
  'switch',
  'merge',
];

export async function playOnGit(
  history: readonly (readonly [step: string, seed: number])[],
  isCommitted: boolean,
) {
  const world = new World(isCommitted);
  await world.refresh(dice(0));
  world.repo.commit().git('branch', 'topic');
  for (const [step, seed] of [...history, ['advice', 0] as const, ['sync --all', 0] as const]) {
    if (step in COMMANDS) {
      await COMMANDS[step](world, dice(seed));
    } else {
      const tree = world.readTree();
      const gone = Object.fromEntries(Object.keys(tree).map((file) => [file, null]));
      world.repo.write({ ...gone, ...editTree(tree, step, dice(seed), world.ledger.trees) });
    }
  }
  expect(await check(world.repo)).toMatchObject({ state: 'fresh', degraded: false, uncovered: [] });
}
