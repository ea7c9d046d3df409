import assert from 'node:assert/strict';
import path from 'node:path';
import { Repo } from '../../support/repo';
import { buildGraph } from '../../support/graph';
import { below, DB, FILES } from '../../support/sample';
import { monorepo, STRUCTURAL } from '../support/fixtures';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

const LONG = 'src/features/a-rather-long-folder-name/AnEvenLongerFileNameWithNoPlaceToBreakTheLineAtAll';

export const SIDEBAR_TESTS: Tests<Workbench> = {
  async "ignoring the graph's files asks first, can be undone, and the rule can be removed later"(ui) {
    const repo = monorepo(['api']).write({ 'api/src/new.ts': '' });
    await ui.open(repo.root);
    await ui.openSidebar();
    await ui.pressOnRow('new.ts', "Ignore file's folder");
    assert.match(await ui.answer('Ignore'), /hides 5 of the graph's 8 files/);
    await ui.notification('api now ignores src/.').getByRole('button', { name: 'Undo' }).click();
    await ui.pressOnRow('new.ts', /^Ignore file$/);
    await ui.expectStatus('Graph');
    await ui.runCommand('Show ignore rules');
    await ui.pick('/src/new.ts');
    await ui.row('new.ts').waitFor();
  },

  async 'the report says that it is snoozed, fits 900 px, and keeps its place behind a diff'(ui) {
    const files = (text: string) =>
      Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`api/${LONG}${index + 10}.ts`, text]));
    const repo = buildGraph(Repo.with(files(DB)), 'api').write(files(STRUCTURAL));
    await ui.page.setViewportSize({ width: 900, height: 800 });
    await ui.open(repo.root);
    await ui.expectStatus('1 stale graph');
    await ui.runCommand('Snooze area');
    await ui.runCommand('Show drift report');
    await ui.report.getByText('Snoozed until another file drifts').waitFor();
    const page = ui.report.locator('html');
    await eventually(async () =>
      assert.ok(await page.evaluate((html) => html.scrollWidth <= html.clientWidth)),
    );

    const diff = ui.report.getByRole('link', { name: 'diff' }).last();
    await diff.scrollIntoViewIfNeeded();
    const place = await page.evaluate((html) => html.scrollTop);
    assert.ok(place > 0);
    await diff.click();
    await ui.page.locator('.tab.active', { hasText: "graph's version" }).waitFor();
    await ui.page.locator('.tab', { hasText: 'Drift: api' }).click();
    await diff.waitFor();
    assert.equal(await page.evaluate((html) => html.scrollTop), place);
    await ui.report.getByRole('link', { name: 'End snooze' }).click();
    await ui.expectStatus('1 stale graph');
  },

  async 'a folder that is built deeper than the search shows, and node_modules is not offered'(ui) {
    const repo = Repo.with(below('a/b/c/d/e')).write({ 'node_modules/index.js': '' });
    await ui.open(repo.root);
    const folder = (name: string) => ui.sidebar.getByText(name, { exact: true });
    await folder('a').click();
    await ui.pressInMenu(folder('e'), 'Build area graph');
    await ui.pick('Structure only');
    await ui.expectStatus('Graph');
    assert.equal(await (await ui.openMenu(folder('node_modules'), 'Build area graph')).count(), 0);
  },

  async 'the walkthrough leads from no graph to a refreshed one and the hooks, for a root area by its name'(
    ui,
  ) {
    const repo = Repo.with(FILES);
    const name = path.basename(repo.root);
    const press = async (step: string, button: string) => {
      const item = ui.page.locator('.getting-started-step', { hasText: step });
      await eventually(async () => {
        await item.locator('.step-title').click();
        await item.getByRole('button', { name: button }).waitFor({ timeout: 3000 });
      });
      await item.getByRole('button', { name: button }).click();
    };
    await ui.open(repo.root);
    await ui.runCommand('Get started');
    await press('Build a graph', 'Build area graph');
    await ui.chooseFolder();
    await ui.pick('Structure only');
    await ui.expectStatus('Graph');
    await ui.expectTerminal(new RegExp(`^${name}: 8 files[^]*^${name} +fresh[^]*press any key`, 'm'));
    await ui.runCommand('Toggle Panel Visibility', 'View');
    repo.write({ 'src/db.ts': STRUCTURAL });
    await press('See it drift', 'Show areas');
    await ui.row(name).getByText('1 changed').waitFor();
    await press('Install the hooks', 'Install git hooks');
    await ui.pick('For this clone, without the notice');
    assert.match(await ui.answer('Install'), new RegExp(`Install the hooks in ${name}`));
    await press('Refresh it', 'Refresh all');
    assert.match(await ui.answer('Refresh'), new RegExp(`Refresh the graph of ${name}`));
    await ui.expectStatus('Graph');
    await eventually(async () =>
      assert.equal(await ui.page.locator('.getting-started-step .complete').count(), 4),
    );
  },
};
