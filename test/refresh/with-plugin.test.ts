import path from 'node:path';
import { expect, test } from 'vitest';
import { splitCommand } from '../../src/refresh/agent-command';
import { buildGraph } from '../support/graph';
import { edgesOf, pluginOutput } from '../support/plugin';
import { Repo } from '../support/repo';
import { below, FILES, freshRepo, GRAPH, MARKER, savedFiles, STORE } from '../support/sample';

const SEED = 'scripts/seed.ts';
const CONFIGURES = 'config:package.json configures file:scripts/seed.ts';
const staleRepo = () =>
  freshRepo()
    .write({ [SEED]: `${FILES[SEED]}export function more() {}\n` })
    .commit();

function refresh(repo: Repo, script: object, args = ['.', '--yes']) {
  const folder = new Repo().writeJson('script', script);
  const command = `node "${path.join(__dirname, 'stand-in.mjs')}" "${folder.path('script')}"`;
  const result = repo.cli(['refresh', ...args, '--with', 'plugin', '--command', command]);
  return { ...result, call: folder.exists('script.call') ? folder.json('script.call') : undefined };
}

test('an agent that prunes as the plugin does loses no edge, and undo goes back to before it', () => {
  const repo = staleRepo();
  const before = savedFiles(repo);
  const { code, stdout, call } = refresh(repo, { write: pluginOutput(repo, [SEED]) });
  expect(call).toEqual({ args: ['/understand-anything:understand .'], cwd: repo.root, noRedirect: '1' });
  expect([code, stdout]).toEqual([0, expect.stringContaining('.: fresh, 1 edge restored')]);
  expect(edgesOf(repo)).toContain(CONFIGURES);
  expect(repo.exists(MARKER)).toBe(false);
  repo.cli(['undo', '.']);
  expect(savedFiles(repo)).toEqual(before);
});

test('after a run that failed and wrote nothing, undo takes back the command before it', () => {
  const repo = staleRepo().write({ 'src/db.ts': null });
  const before = savedFiles(repo);
  repo.cli(['sync', '.']);
  expect(refresh(repo, { exit: 7 }).code).toBe(1);
  expect([repo.cli(['undo', '.']).code, savedFiles(repo)]).toEqual([0, before]);
});

test('the repair happens when meta.json lands, while the agent is still open', () => {
  const repo = staleRepo();
  const result = refresh(repo, {
    write: pluginOutput(repo, [SEED]),
    waitFor: { file: GRAPH, text: 'configures' },
  });
  expect(result).toMatchObject({
    code: 0,
    call: { arrived: true },
    stdout: expect.stringContaining('1 edge restored'),
  });
});

test.each([
  ['does nothing', () => ({}), /still stale \(1 changed\), the agent changed nothing/],
  [
    'only fingerprints',
    (repo: Repo) => ({ write: pluginOutput(repo, []) }),
    /1 file was skipped[^]+Next:.+--with agent/,
  ],
  ['crashes', () => ({ exit: 7 }), /failed with exit code 7[^]+still stale/],
  [
    'writes half a graph',
    (repo: Repo) => ({ write: { [GRAPH]: repo.read(GRAPH).slice(0, 900) } }),
    /broken graph.+cut off[^]+ undo \./,
  ],
  [
    'writes half a store',
    (repo: Repo) => ({ write: { [STORE]: repo.read(STORE).slice(0, 900) } }),
    /broken graph.+cut off[^]+ undo \./,
  ],
])('an agent that %s is reported, with and without --full', (_, script, report) => {
  for (const flags of [[], ['--full']]) {
    const repo = staleRepo();
    const before = savedFiles(repo);
    expect(refresh(repo, script(repo), ['.', '--yes', ...flags])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(report),
    });
    expect(repo.check().files.modified).toEqual(repo.read(STORE).length === 900 ? [] : [SEED]);
    repo.cli(['undo', '.']);
    expect(savedFiles(repo).slice(0, 2)).toEqual(before.slice(0, 2));
  }
});

test('a rebuild that crashes after a stump of a graph is not taken for one', () => {
  const repo = staleRepo();
  const graph = repo.json(GRAPH);
  const stump = JSON.stringify({ ...graph, nodes: [], edges: [], layers: [], tour: [] });
  expect(refresh(repo, { write: { [GRAPH]: stump }, exit: 1 }, ['.', '--yes', '--full']).code).toBe(1);
  expect(repo.json(GRAPH).nodes).toEqual(graph.nodes);
});

test('lost edges alone start no agent', () => {
  const repo = staleRepo();
  repo.check();
  repo.write(pluginOutput(repo, [SEED]));
  expect(refresh(repo, {})).toMatchObject({
    code: 0,
    call: undefined,
    stdout: expect.stringContaining('1 edge restored'),
  });
});

test('a rebuild owes the old graph no edges', () => {
  const repo = staleRepo();
  const result = refresh(repo, { write: pluginOutput(repo, [SEED]) }, ['.', '--yes', '--full']);
  expect(result).toMatchObject({ code: 0, call: { args: ['/understand-anything:understand . --full'] } });
  expect(edgesOf(repo)).not.toContain(CONFIGURES);
});

test('without a terminal or --yes it shows what the plugin will miss, and starts nothing', () => {
  const result = refresh(staleRepo().write({ 'src/new.ts': '', 'src/db.ts': 'x' }), {}, ['.']);
  expect(result).toMatchObject({ code: 2, call: undefined, stderr: expect.stringContaining('--yes') });
  expect(result.stdout).toMatch(
    /Verdict:[^]+input tokens[^]+miss src\/db\.ts \(uncommitted\)[^]+miss src\/new\.ts \(new\)/,
  );
  expect(result.stdout).not.toContain(SEED);
});

test("an area's name reaches the agent as text, and one below the root is missed whole", () => {
  const name = 'a $HOME; b';
  const repo = buildGraph(Repo.with(below(name)), name)
    .write({ [`${name}/${SEED}`]: 'x' })
    .commit();
  expect(refresh(repo, {}, [name, '--yes'])).toMatchObject({
    call: { args: [`/understand-anything:understand "${name}"`] },
    stdout: expect.stringContaining('below the root'),
  });
});

test('a missing program is named, with the prompt to give by hand', () => {
  expect(
    staleRepo().cli(['refresh', '.', '--with', 'plugin', '--yes', '--command', 'no-such-agent']),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no-such-agent was not found.+\/understand-anything:understand \./),
  });
});

test.each([
  ['a  b', ['a', 'b']],
  [
    `"C:\\Program Files\\a.cmd" --tools "" --x='y z' $HOME`,
    ['C:\\Program Files\\a.cmd', '--tools', '', '--x=y z', '$HOME'],
  ],
])('the command %s is split without a shell', (command, words) =>
  expect(splitCommand(command)).toEqual(words),
);

test('an unclosed quote is an error', () => expect(() => splitCommand('a "b')).toThrow('unclosed quote'));
