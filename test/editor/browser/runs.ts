import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildGraph, filesOf } from '../../support/graph';
import { CLI, Repo, tempFolder } from '../../support/repo';
import { below, GRAPH } from '../../support/sample';
import { COSMETIC, monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { pipelineAgent } from '../support/settings';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

/** Has the stand-in behave in this manner. Returns a function that lists the calls that it has had. */
function useAgent(ui: Workbench, manner: string, settings = {}) {
  const logs = tempFolder();
  ui.session.configure({ 'uaDrift.agentCommand': pipelineAgent(logs, manner), ...settings });
  return (): { pid: number; files: string[] }[] =>
    fs
      .readdirSync(logs)
      .filter((name) => name.endsWith('.json'))
      .sort()
      .map((name) => JSON.parse(fs.readFileSync(path.join(logs, name), 'utf8')));
}

const expectEnded = (pid: number) => eventually(() => assert.throws(() => process.kill(pid, 0)));

export const RUN_TESTS: Tests<Workbench> = {
  async 'Refresh all does what is free, asks once, and goes on after a failure'(ui) {
    const repo = monorepo(['api', 'docs', 'web']).write({
      'api/src/bad.ts': NEW_FILE,
      'docs/src/db.ts': COSMETIC,
      'web/src/db.ts': STRUCTURAL,
    });
    const calls = useAgent(ui, 'failing src/bad.ts');
    await ui.open(repo.root);
    await ui.expectStatus('3 stale graphs');
    await ui.status.hover();
    await ui.page.locator('.monaco-hover').getByText('Refresh all').click();
    await ui.expectStatus('2 stale graphs');
    assert.equal(calls().length, 0);
    assert.match(
      await ui.answer('Refresh'),
      /api: re-analyse 1 file, about [\d,]+ tokens\s+web: .*\s+In all: about/,
    );
    await ui.expectStatus('1 stale graph');

    const failure = ui.notification(/api: .*out of credit/);
    await failure.getByRole('button', { name: 'Try again' }).waitFor();
    await failure.getByRole('button', { name: 'Show output' }).click();
    await ui.expectTerminal(/out of credit[^]*"Refresh\s+area\s+graph"/);
  },

  async 'an agent that hangs is ended by the limit, or by Ctrl-C'(ui) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    useAgent(ui, 'hanging', { 'uaDrift.timeLimitSeconds': 1 });
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.pressOnRow('api', 'Bring up to date');
    await ui.answer('Refresh');
    await ui
      .notification('did not finish within 1 s')
      .getByRole('button', { name: 'Change the limit' })
      .waitFor();

    const calls = useAgent(ui, 'hanging');
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.pressOnRow('api', 'Bring up to date');
    await ui.answer('Refresh');
    await ui
      .row('api')
      .getByText(/running for 0:(0[5-9]|[1-5]\d)/)
      .waitFor();
    const { pid } = await eventually(() => calls()[0] ?? assert.fail());
    await ui.page.locator('.terminal-wrapper.active').click();
    await ui.page.keyboard.press('Control+c');
    await expectEnded(pid);
    await ui.expectIdle('api');
    assert.equal(await ui.notification('api').count(), 0);
  },

  async 'a run outlives a reload, is not paid again, and is stopped from a second window'(ui) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    const calls = useAgent(ui, 'hanging');
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.pressOnRow('api', 'Bring up to date');
    await ui.answer('Refresh');
    const { pid } = await eventually(() => calls()[0] ?? assert.fail());

    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.expectRunning('api');
    await ui.runCommand('Refresh all');
    await ui.notification('already running').getByRole('button', { name: 'Show output' }).click();
    await ui.expectTerminal(/Analysing 1 batch[^]*Running for/);

    await ui.inOtherWindow(repo.path('api'), async (other) => {
      await other.openSidebar();
      await other.pressOnRow('api', 'Stop the run');
      await other.expectIdle('api');
    });
    await expectEnded(pid);
    await ui.expectIdle('api');
    assert.deepEqual([calls().length, await ui.notification('api').count()], [1, 0]);
  },

  async "a plugin's run that gets no process says so, and does not stay running"(ui) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    const askToRebuild = async () => {
      await ui.runCommand('Refresh area graph');
      await ui.pick('Rebuild with Understand-Anything');
      await ui.page.locator('.monaco-dialog-box').waitFor();
    };
    await ui.open(repo.root);
    await ui.openSidebar();
    // This run leaves a terminal that the next might reuse.
    await askToRebuild();
    await ui.answer('Rebuild');
    await ui.expectTerminal(/press any key/i);
    await ui.expectIdle('api');

    await askToRebuild();
    // A terminal cannot start in a folder that is gone.
    fs.renameSync(repo.root, `${repo.root}-away`);
    await ui.answer('Rebuild');
    await ui.notification('could not be started').getByRole('button', { name: 'Try again' }).waitFor();
    fs.renameSync(`${repo.root}-away`, repo.root);
    await ui.runCommand('Check now');
    await ui.expectStatus('Graph');
    await ui.expectIdle('api');
  },

  async 'a run from a shell shows, and can be stopped'(ui) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    await ui.open(repo.root);
    await ui.openSidebar();
    const flags = ['--with=agent', '--yes', `--command=${pipelineAgent(tempFolder(), 'hanging')}`];
    const run = spawn(process.execPath, [CLI, 'refresh', 'api', ...flags], {
      cwd: repo.root,
      stdio: 'ignore',
    });
    try {
      await ui.pressOnRow('api', 'Stop the run');
      await expectEnded(run.pid!);
      await ui.expectIdle('api');
    } finally {
      run.kill();
    }
  },

  async "a file's row adds it to the graph, re-analyses it, or renews its outdated summaries"(ui) {
    const repo = Repo.with(below('api'));
    buildGraph(repo, 'api', { files: filesOf(repo, 'api').filter((file) => file !== 'src/time.ts') });
    repo.write({ 'api/src/db.ts': repo.read('api/src/db.ts').replace('true', 'false') }).cli(['sync', 'api']);
    repo.write({ 'api/src/log.ts': `// A note.\n${repo.read('api/src/log.ts')}` });
    const calls = useAgent(ui, 'good');
    const pay = async (question: RegExp, gone: string) => {
      assert.match(await ui.answer('Refresh'), question);
      await ui.row(gone).waitFor({ state: 'detached' });
      await ui.expectIdle('api');
    };
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.pressInMenu(ui.row('log.ts'), 'Re-analyse file');
    await pay(/Analyse src\/log.ts/, 'Modified');
    await ui.row('Outdated summaries').click();
    await ui.pressOnRow('db.ts', 'Renew outdated summaries');
    await pay(/Renew the outdated summaries of src\/db.ts/, 'Outdated summaries');
    await ui.row('Not in graph').click();
    await ui.pressOnRow('time.ts', 'Add to graph');
    await pay(/Analyse src\/time.ts/, 'Not in graph');
    assert.deepEqual(
      calls().map(({ files }) => files),
      [['src/log.ts'], ['src/db.ts'], ['src/time.ts']],
    );
    assert.doesNotMatch(repo.read(`api/${GRAPH}`), /Fresh words on connect/);
  },
};
