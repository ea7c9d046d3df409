import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '../../support/repo';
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
    await ui.row('api').getByText('running').waitFor({ state: 'detached' });
    assert.equal(await ui.notification('api').count(), 0);
  },
};
