import assert from 'node:assert/strict';
import { Repo } from '../../support/repo';
import { buildGraph } from '../../support/graph';
import { below, DB } from '../../support/sample';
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
    const build = ui.page.getByRole('menuitem', { name: 'Build area graph' });
    const openMenu = async (folder: string) => {
      await ui.page.keyboard.press('Escape');
      await ui.sidebar.getByText(folder, { exact: true }).click({ button: 'right' });
      await ui.page.getByRole('menuitem', { name: /^Copy Path/ }).waitFor({ timeout: 5000 });
    };
    await ui.sidebar.getByText('a', { exact: true }).click();
    await eventually(
      async () => (
        await openMenu('e'),
        build.and(ui.page.locator(':not([aria-disabled=true])')).waitFor({ timeout: 2000 })
      ),
    );
    await build.hover();
    await ui.page.keyboard.press('Enter');
    await ui.pick('Structure only');
    await ui.expectStatus('Graph');
    await eventually(() => openMenu('node_modules'));
    assert.equal(await build.count(), 0);
  },
};
