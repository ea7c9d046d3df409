import assert from 'node:assert/strict';
import { buildGraph } from '../../support/graph';
import { Repo } from '../../support/repo';
import { below, GRAPH, STORE } from '../../support/sample';
import { COSMETIC, monorepo, STRUCTURAL } from '../support/fixtures';
import { standIn } from '../support/settings';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

export const RECOVERY_TESTS: Tests<Workbench> = {
  async "a graph that the plugin's killed terminal left half written is damaged, and repaired for free"(ui) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL }).commit();
    const whole = repo.json(`api/${GRAPH}`);
    ui.session.configure({ 'uaDrift.pluginCommand': standIn('stuck') });
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.runCommand('Refresh area graph');
    await ui.pick('Refresh with Understand-Anything');
    await ui.answer('Refresh');
    await ui.expectTerminal(/Writing the graph/);
    await ui.runCommand('Kill the Active Terminal Instance', 'Terminal');
    await ui.expectIdle('api');
    await ui.expectStatus('1 stale graph, 1 damaged');

    await ui.runCommand('Refresh area graph');
    assert.deepEqual(await ui.pick('Repair'), ['Repair']);
    const outcome = ui.notification('knowledge-graph.json brought back');
    await outcome.waitFor();
    assert.equal(await outcome.getByRole('button', { name: 'Undo' }).count(), 0);
    await ui.expectStatus('1 stale graph');
    assert.deepEqual(repo.json(`api/${GRAPH}`), whole);
  },

  async 'a missing graph cannot be dismissed, and the refusal leads to its repair'(ui) {
    const repo = Repo.with(below('api'));
    assert.equal(repo.cli(['build', 'api', '--no-agent']).code, 0);
    await ui.open(repo.write({ [`api/${GRAPH}`]: null }).root);
    await ui.expectStatus('1 damaged graph');
    await ui.runCommand('Dismiss damage');
    await ui.notification('cannot be dismissed').getByRole('button', { name: 'Bring up to date' }).click();
    await ui.expectStatus('Graph');
  },

  async 'undo asks before it removes a graph, or replaces one that came from elsewhere'(ui) {
    const repo = Repo.with(below('api'));
    repo.cli(['build', 'api', '--no-agent']);
    repo.write({ 'api/src/db.ts': COSMETIC }).cli(['sync', 'api']);
    const theirs = buildGraph(repo.write({ 'api/src/db.ts': STRUCTURAL }), 'api').read(`api/${GRAPH}`);
    repo.git('add', '--force', `api/${GRAPH}`, `api/${STORE}`);
    await ui.open(repo.commit().root);
    await ui.expectStatus('Graph');
    const undo = async (entry: string, button: string) => {
      await ui.runCommand('Undo a change to a graph');
      await ui.pick(entry);
      return ui.answer(button);
    };
    assert.match(await undo('No graph, as before build', 'Cancel'), /Remove the graph of api\?/);
    assert.match(await undo('Before sync', 'Cancel'), /has changed since the last command/);
    assert.equal(repo.read(`api/${GRAPH}`), theirs);
    await undo('Before sync', 'Replace');
    await eventually(() => assert.doesNotMatch(repo.read(`api/${GRAPH}`), /About connect/));
  },
};
