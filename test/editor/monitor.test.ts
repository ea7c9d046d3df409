import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../../src/editor/engine/engine';
import { EngineWorker } from '../../src/editor/engine/engine-worker';
import type { FileEvent } from '../../src/worker/triage';
import { Monitor } from '../../src/editor/state/monitor';
import { Impacts } from '../../src/editor/tree/impacts';
import { describeDrift } from '../../src/drift/wording';
import { SILENT_LOG } from '../../src/system/log';
import { Repo } from '../support/repo';
import { monorepo, STRUCTURAL } from './support/fixtures';
import { eventually } from './support/suite';

/** The real worker, behind a switch: a file named after an operation says what goes wrong in it. */
function faultyWorker() {
  const faults = new Repo().write({
    'worker.js': `
      const fs = require('node:fs');
      require('node:worker_threads').parentPort.on('message', ({ operation }) => {
        const file = __dirname + '/' + operation;
        const fault = fs.existsSync(file) && fs.readFileSync(file, 'utf8');
        if (fault === 'exit') process.exit(7);
        if (fault === 'throw') throw new Error('out of order');
        while (fault === 'hang' && fs.existsSync(file));
      });
      require(${JSON.stringify(path.resolve('dist/worker.js'))});`,
  });
  return { faults, script: faults.path('worker.js') };
}

async function watch(repo: Repo, opened = repo.root) {
  const { faults, script } = faultyWorker();
  const checked: string[] = [];
  const log = {
    ...SILENT_LOG,
    info: (line: string) => checked.push(...(/^ {2}(.+?):/.exec(line)?.slice(1) ?? [])),
  };
  const engine = new Engine(script, log);
  const surroundings = {
    folders: [{ opened, name: 'root' }],
    depth: 4,
    scanner: 'builtin',
    restricted: false,
  } as const;
  const monitor = new Monitor(engine, () => surroundings, { all: [], add: () => undefined }, log);
  onTestFinished(() => [monitor, engine].forEach((part) => part.dispose()));
  await monitor.checkAll('keep-deleted');
  await monitor.assessor.settled();
  const states = () =>
    Object.fromEntries(monitor.board.statuses.map(({ label, drift }) => [label, describeDrift(drift)]));
  /** The areas that these events get checked. */
  const checkedAfter = async (...events: [string, FileEvent][]) => {
    checked.length = 0;
    for (const [file, event] of events) monitor.notice(repo.path(file), event);
    await monitor.flush();
    return checked.toSorted();
  };
  return { engine, monitor, faults, states, checkedAfter };
}

test('an event gets the areas checked that it may have changed, and no others', async () => {
  const repo = monorepo(['api', 'api/inner', 'web']).write({ 'api/src/db.ts': STRUCTURAL });
  const { checkedAfter } = await watch(repo);
  const all = ['api', 'api/inner', 'web'];
  const table: [string, FileEvent, string[]][] = [
    ['web/src/db.ts', 'change', ['web']],
    ['web/src', 'delete', ['web']],
    ['web/src', 'change', []],
    ['api/inner/src/db.ts', 'change', ['api', 'api/inner']],
    ['README.md', 'create', []],
    ['website/index.ts', 'create', []],
    ['web/dist/bundle.js', 'create', []],
    ['web/.gitignore', 'create', ['web']],
    ['.gitignore', 'change', all],
    ['web/.ua/.understandignore', 'create', ['web']],
    ['web/.ua/fingerprints.json', 'change', ['web']],
    ['web/.ua/intermediate/batch-1.json', 'create', []],
    ['api/.ua/STALE.json', 'create', []],
    ['web/.ua/STALE.json', 'delete', []],
    ['api/.ua/drift', 'create', []],
    ['api/.ua/drift/snapshots/1/snapshot.json', 'create', []],
    ['api/.ua/drift/journal.json', 'delete', ['api']],
    ['api/.ua/drift/snooze.json', 'create', ['api']],
    ['.git/ua-drift-cache/slot', 'change', []],
    ['.git/index.lock', 'create', []],
    ['.git/index', 'change', all],
    ['.git/ORIG_HEAD', 'change', all],
  ];
  for (const [file, event, expected] of table) {
    expect(await checkedAfter([file, event]), `${event} ${file}`).toEqual(expected);
  }
});

test('a burst is one check, and a flood checks everything once', async () => {
  const { checkedAfter } = await watch(monorepo());
  const burst = (length: number) =>
    Array.from({ length }, (_, index): [string, FileEvent] => [`api/${index}.ts`, 'change']);
  expect(await checkedAfter(...burst(500))).toEqual(['api']);
  expect(await checkedAfter(...burst(5000))).toEqual(['api', 'web']);
});

test('a commit spares the fresh areas that it did not touch', async () => {
  const repo = monorepo(['api', 'docs', 'web']).write({ 'api/src/db.ts': STRUCTURAL });
  const { monitor, checkedAfter, states } = await watch(repo);
  repo.write({ 'web/src/db.ts': STRUCTURAL }).git('commit', '-qm', 'Change', 'web');
  expect(await checkedAfter(['.git/index', 'change'], ['.git/logs/HEAD', 'change'])).toEqual(['api', 'web']);
  expect(states()).toEqual({ api: '1 changed', docs: 'fresh', web: '1 changed' });
  expect(monitor.board.get(repo.path('docs'))?.drift.headCommit).toBe(repo.head());
});

test('under reftable, a moved HEAD is an operation, and any other ref is no news', async () => {
  const repo = monorepo();
  const { checkedAfter } = await watch(repo);
  expect(await checkedAfter(['.git/reftable/tables.list', 'create'])).toEqual([]);
  repo.write({ 'web/src/db.ts': STRUCTURAL }).commit();
  expect(await checkedAfter(['.git/reftable/tables.list', 'create'])).toEqual(['web']);
});

test('a checkout alone brings back the area around a folder', async () => {
  const repo = monorepo(['api']);
  repo.git('branch', 'bare');
  repo.git('add', '--force', 'api/.ua');
  repo.commit();
  const { checkedAfter, states } = await watch(repo, repo.path('api/src'));
  for (const [branch, expected] of [
    ['bare', {}],
    ['main', { api: 'fresh' }],
  ] as const) {
    repo.git('switch', '-q', branch);
    await checkedAfter(['.git/HEAD', 'change']);
    expect(states()).toEqual(expected);
  }
});

test('confirming finds what no event told of, and leaves the board alone where it was right', async () => {
  const repo = monorepo().write({ 'api/src/db.ts': STRUCTURAL });
  const { monitor, states } = await watch(repo);
  const changed = vi.fn();
  monitor.board.onDidChange(changed);
  await monitor.confirm();
  expect(changed).not.toHaveBeenCalled();
  repo.write({ 'web/a/b/c/new.ts': '' });
  await monitor.confirm();
  expect(states()).toEqual({ api: '1 changed', web: '1 new' });
});

test('after a check, one look at the graph serves every unfolded file', async () => {
  const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL, 'api/src/log.ts': null });
  const { engine, monitor, checkedAfter } = await watch(repo);
  const impacts = new Impacts(engine.commands, () => false);
  const unfold = async () => {
    const [status] = monitor.board.statuses;
    return [await impacts.of(status, 'src/db.ts'), await impacts.of(status, 'src/log.ts')];
  };
  expect(await unfold()).toMatchObject([{ vanishedNodes: [] }, { vanishedNodes: { length: 2 } }]);

  repo.write({ 'api/src/db.ts': 'export {};\n' });
  await checkedAfter(['api/src/db.ts', 'change']);
  await monitor.assessor.settled();
  const looks = vi.spyOn(engine.commands, 'call');
  expect(await unfold()).toMatchObject([{ vanishedNodes: { length: 2 } }, { vanishedNodes: { length: 2 } }]);
  expect(looks).toHaveBeenCalledOnce();
});

test.each(['exit', 'throw'])(
  'a worker that dies (%s) makes its areas unknown, until it recovers by itself',
  async (fault) => {
    const { monitor, faults, states, checkedAfter } = await watch(monorepo());
    faults.write({ check: fault });
    await checkedAfter(['api/src/db.ts', 'change']);
    expect(states()).toEqual({ api: 'unknown', web: 'unknown' });
    expect(monitor.board.statuses[0].drift.reason).toMatch(
      /worker stopped \((it exited with code 7|out of order)\)/,
    );
    faults.write({ check: null });
    await eventually(() => expect(states()).toEqual({ api: 'fresh', web: 'fresh' }));
  },
);

test('a parser that hangs holds up no hash result, and one that dies leaves the area partial for a while', async () => {
  const repo = monorepo();
  const { monitor, faults, states, checkedAfter } = await watch(repo);
  faults.write({ assess: 'hang' });
  for (const area of ['api', 'web']) {
    repo.write({ [`${area}/src/db.ts`]: STRUCTURAL });
    await checkedAfter([`${area}/src/db.ts`, 'change']);
  }
  expect(states()).toEqual({ api: '1 changed', web: '1 changed' });
  expect(monitor.board.statuses.map(({ report }) => report)).toEqual([undefined, undefined]);
  faults.write({ assess: null });
  await monitor.assessor.settled();

  faults.write({ assess: 'exit' });
  await checkedAfter(['api/src/db.ts', 'change']);
  await monitor.assessor.settled();
  expect(states().api).toBe('1 changed (partial)');
  faults.write({ assess: null });
  await eventually(() => expect(monitor.board.get(repo.path('api'))?.report?.degraded).toBe(false));
});

test('an area that git could not list is tried again by itself', async () => {
  const repo = monorepo(['api']);
  const index = fs.readFileSync(repo.path('.git/index'));
  const { states } = await watch(repo.write({ '.git/index': 'garbage' }));
  expect(states()).toEqual({ api: 'unknown' });
  repo.write({ '.git/index': index });
  await eventually(() => expect(states()).toEqual({ api: 'fresh' }));
});

test('a worker that hangs is replaced', async () => {
  const { faults, script } = faultyWorker();
  const worker = new EngineWorker(script, 3000, SILENT_LOG);
  onTestFinished(() => worker.dispose());
  faults.write({ hooksProblem: 'hang' });
  await expect(worker.call('hooksProblem', faults.root)).rejects.toThrow('no answer within 3 s');
  await eventually(async () =>
    expect(await worker.call('discover', { folders: [], depth: 4, built: [] })).toEqual({
      folders: [],
      areas: [],
    }),
  );
});
