import assert from 'node:assert/strict';
import { Repo } from '../../support/repo';
import { below, GRAPH, MARKER } from '../../support/sample';
import { COSMETIC, monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { standIn } from '../support/settings';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

const REBUILDS = ['Rebuild', 'Rebuild with Understand-Anything'];

const tab = (ui: Workbench, name: string) => ui.page.locator('.tab.active', { hasText: name });

export const TRUSTED_TESTS: Tests<Workbench> = {
  async 'a commit from outside shows in badge and tree, and the plugin refreshes the area'(ui) {
    const repo = monorepo();
    await ui.open(repo.root);
    await ui.expectStatus('Graphs');
    await ui.openSidebar();
    await ui.expectRows('api', 'web');

    repo.write({ 'web/src/db.ts': STRUCTURAL }).commit();
    await ui.expectStatus('1 stale graph');
    await ui.expectRows('web', '  Re-analyse 1 file', '  Modified', '    db.ts', 'api');
    await ui.status.and(ui.page.locator('.warning-kind')).waitFor();
    assert.equal(await ui.activityIcon.locator('.badge-content').innerText(), '1');
    await ui.row('db.ts').click();
    await tab(ui, 'db.ts').waitFor();

    await ui.row('db.ts').locator('.monaco-tl-twistie').click();
    await ui.row('parameters changed: connect').waitFor();
    repo.write({ 'web/src/new.ts': NEW_FILE });
    await ui.row('new.ts').waitFor();
    assert.equal(await ui.row('db.ts').getAttribute('aria-selected'), 'true');
    assert.equal(await ui.row('db.ts').getAttribute('aria-expanded'), 'true');
    repo.commit();

    await ui.runCommand('Refresh area graph');
    await ui.pick('web');
    const ways = await ui.pick('Refresh with Understand-Anything');
    assert.deepEqual(ways, [
      'Re-analyse 2 files',
      'Update the structure only',
      'Refresh with Understand-Anything',
      ...REBUILDS,
    ]);
    assert.match(await ui.answer('Cancel'), /Cost: .*spends model tokens/s);
    assert.ok(!repo.exists('.git/prompt'));

    repo.write({ '.git/hold': '' });
    await ui.runCommand('Refresh area graph');
    await ui.pick('web');
    await ui.pick('Refresh with Understand-Anything');
    await ui.answer('Refresh');
    await eventually(() => assert.equal(repo.read('.git/prompt'), '/understand-anything:understand web'));
    await ui.expectRunning('web');
    await ui.runCommand('Bring up to date');
    await ui.pick('web');
    await ui
      .notification('A refresh of web is already running')
      .getByRole('button', { name: 'Stop' })
      .waitFor();
    assert.ok(repo.exists(`web/${MARKER}`));

    repo.write({ '.git/hold': null });
    await ui.expectStatus('Graphs');
    await ui.expectRows('api', 'web');
    await ui.expectTerminal(/fresh/);
    await ui.expectIdle('web');
    assert.ok(!repo.exists(`web/${MARKER}`));
  },

  async 'the report leads to the diff and to each other way to refresh, and undo goes back'(ui) {
    const repo = monorepo(['api'])
      .write({ 'api/src/db.ts': COSMETIC, 'api/src/<b>%41.ts': NEW_FILE })
      .commit();
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.pressOnRow('api', 'Show drift report');
    await ui.report.getByRole('heading', { name: 'Re-analyse 1 file' }).waitFor();
    assert.match(await ui.report.locator('.layers').innerText(), /src\s+1 of 5 files/);
    await ui.report.getByRole('link', { name: '<b>%41.ts', exact: true }).click();
    await ui.page.locator('.view-line', { hasText: 'added()' }).waitFor();
    await ui.runCommand('Show drift report');
    await ui.report.getByRole('link', { name: 'diff' }).click();
    await tab(ui, "db.ts (graph's version ↔ now)").waitFor();

    await ui.runCommand('Show drift report');
    await ui.report.getByRole('link', { name: 'Bring up to date' }).click();
    await ui.answer('Cancel');
    await ui
      .notification('api: synced 1 cosmetic edit. It is now stale (1 new).')
      .getByRole('button', { name: 'Undo' })
      .click();
    await ui.row('db.ts').waitFor();

    await ui.runCommand('Refresh area graph');
    await ui.pick('Re-analyse 1 file');
    await ui.answer('Refresh');
    await ui.expectStatus('Graph');
    await ui.report.getByText('Every file is as the graph describes it.').waitFor();
    assert.match(repo.read(`api/${GRAPH}`), /Fresh words/);
    await ui.expectTerminal(/press any key/);

    await ui.runCommand('Refresh area graph');
    assert.deepEqual(await ui.pick('Rebuild'), ['Nothing to do', ...REBUILDS]);
    await ui.answer('Rebuild');
    await eventually(() => assert.match(repo.read(`api/${GRAPH}`), /Fresh words on listUsers/));
  },

  async 'a careless plugin leaves the area stale, and hooks come and go'(ui) {
    const repo = monorepo(['$HOME']).write({ '$HOME/src/db.ts': STRUCTURAL }).commit();
    ui.session.configure({ 'uaDrift.pluginCommand': standIn('careless') });
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.runCommand('Refresh area graph');
    await ui.pick('Refresh with Understand-Anything');
    await ui.answer('Refresh');
    await ui.expectTerminal(/1 file was skipped/);
    await ui.expectStatus('1 stale graph');
    assert.ok(repo.exists(`$HOME/${MARKER}`));

    await ui.runCommand('Install git hooks');
    await ui.pick('For this clone');
    assert.match(await ui.answer('Install'), /Create \.git\/hooks\/post-commit/);
    await ui.notification('The hooks are installed.').waitFor();
    repo.write({ '.git/hooks/post-merge': null });
    await ui.row('Git hooks are broken').click();
    await ui.notification('The doctor found 1 problem').waitFor();
    await ui.page.locator('.view-line', { hasText: /problem\s+post-merge/ }).waitFor();
    await ui.runCommand('Remove git hooks');
    await ui.answer('Remove');
    await ui.row('Git hooks are broken').waitFor({ state: 'detached' });
    await ui.page.locator('.view-line', { hasText: /problem\s+post-merge/ }).waitFor({ state: 'detached' });
    assert.ok(!repo.exists('.git/hooks/post-commit'));
  },

  async 'without areas it stays out of sight, and its welcome view builds the first graph'(ui) {
    const repo = Repo.with(below('api'));
    await ui.open(repo.root);
    await ui.runCommand('Show log');
    await ui.page.locator('.view-line', { hasText: /Found\s0\sareas/ }).waitFor();
    assert.deepEqual([await ui.status.count(), await ui.activityIcon.count()], [0, 0]);

    await ui.runCommand('Show areas');
    await ui.sidebar.getByRole('button', { name: 'Build area graph' }).click();
    await ui.pick('api');
    await eventually(async () =>
      assert.match(await ui.page.locator('.quick-input-box input').inputValue(), /api\/$/),
    );
    await ui.chooseFolder();
    await ui.page.getByText(/Most tokens: src\/ [\d,]+/).waitFor();
    await ui.pick('Leave files out…');
    await tab(ui, '.understandignore').waitFor();
    await ui.pressOnRow('api', 'Bring up to date');
    await ui.pick('Structure only');
    await ui.expectRows('api', '  Missing summaries');
    await ui.expectStatus('Graph');
    await ui.expectTerminal(/press any key/);

    await ui.runCommand('Refresh area graph');
    await ui.pick('Write the missing summaries');
    await ui.answer('Refresh');
    await eventually(() => assert.match(repo.read(`api/${GRAPH}`), /Fresh words/));
  },

  async "the walkthrough's refresh leads to a build while there is no graph"(ui) {
    await ui.open(Repo.with(below('api')).root);
    await ui.runCommand('Get started');
    await ui.page.locator('[data-step-id$="#refresh"]').first().click();
    await ui.page.getByRole('button', { name: 'Refresh all', exact: true }).click();
    await ui.notification('no graph to refresh').getByRole('button', { name: 'Build area graph' }).click();
    await ui.chooseFolder();
    await ui.pick('Structure only');
    await ui.expectStatus('Graph');
  },

  async 'each area keeps its own rows when VS Code redraws the tree by itself'(ui) {
    const repo = monorepo().write({
      'api/src/db.ts': STRUCTURAL,
      'api/src/new.ts': NEW_FILE,
      'web/src/db.ts': STRUCTURAL,
    });
    const api = ['api', '  Re-analyse 2 files', '  Added', '    new.ts', '  Modified', '    db.ts'];
    const web = ['web', '  Re-analyse 1 file', '  Modified', '    db.ts'];
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.expectRows(...api, ...web);
    // Until then, a redraw of ours could still be due.
    await ui.page.waitForTimeout(3000);

    // The status bar shows when the settings have arrived.
    ui.session.configure({ 'explorer.decorations.badges': false, 'workbench.statusBar.visible': false });
    await ui.status.waitFor({ state: 'hidden' });
    await ui.page.waitForTimeout(1000);
    await ui.expectRows(...api, ...web);
  },
};
