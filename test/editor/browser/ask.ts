import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { buildGraph } from '../../support/graph';
import { Repo } from '../../support/repo';
import { PROJECT } from '../support/paths';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

const STORE =
  'export function erase() {\n  return 1;\n}\n\nexport function remove() {\n  return erase();\n}\n';
const JOBS = "import { remove } from './store';\n\nexport function purge() {\n  return remove();\n}\n";
const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  'high-contrast': 'Default High Contrast',
};

const tab = (ui: Workbench, name: string) => ui.page.locator('.tab.active', { hasText: name });

function project(files: Record<string, string>, areas: string[]) {
  const repo = Repo.with(files);
  for (const area of areas) buildGraph(repo, area);
  return repo;
}

/** `connect`, and 300 functions that depend on it, at four distances in two areas. */
function crowd() {
  const files: Record<string, string> = { 'api/data/pool.ts': 'export function connect() {}\n' };
  const folders = ['api/data', 'api/services', 'api/routes', 'web/screens'];
  let previous = [{ name: 'connect', file: 'api/data/pool' }];
  for (const [ring, size] of [40, 150, 90, 20].entries()) {
    const below = previous;
    previous = Array.from({ length: size }, (_, index) => {
      const name = `${['load', 'update', 'render', 'submit'][ring]}${['Order', 'CustomerAddressBook', 'Invoice'][index % 3]}${index}`;
      const file = `${folders[Math.min(3, ring + (index % 3 === 0 ? 1 : 0))]}/part${ring}-${index % 12}`;
      const callee = below[(index * index) % below.length];
      const line = `import { ${callee.name} } from '../../${callee.file}';\n`;
      const text = files[`${file}.ts`] ?? '';
      files[`${file}.ts`] =
        `${text.includes(line) ? '' : line}${text}export function ${name}() {\n  return ${callee.name}();\n}\n`;
      return { name, file };
    });
  }
  return project(files, ['api', 'web']);
}

async function find(ui: Workbench, command: string, words: string) {
  await ui.runCommand(command);
  await ui.page.getByPlaceholder('A name, a path, or words of a summary').fill(words);
}

/** For a person to look at; nothing compares them. */
async function photograph(ui: Workbench, name: string) {
  const folder = path.join(PROJECT, '.vscode-test', 'pictures');
  fs.mkdirSync(folder, { recursive: true });
  await ui.page.screenshot({ path: path.join(folder, `${name}.png`) });
}

async function photographThemes(ui: Workbench, name: string) {
  for (const [kind, theme] of Object.entries(THEMES)) {
    ui.session.configure({ 'workbench.colorTheme': theme });
    await ui.report.locator(`body.vscode-${kind}`).waitFor();
    await photograph(ui, `${name}-${kind}`);
  }
}

export const ASK_TESTS: Tests<Workbench> = {
  async 'from a summary to the code, its callers and its picture, which the keyboard can work'(ui) {
    const repo = project({ 'api/store.ts': STORE, 'api/jobs.ts': JOBS }, ['api']);
    repo.editJson('api/.ua/knowledge-graph.json', ({ nodes }) => {
      nodes.find(({ name }) => name === 'erase').summary = 'Wipes a <b>record</b> for good.';
    });
    repo.write({ 'api/jobs.ts': JOBS.replace('remove();', 'remove() + 1;') });
    ui.session.configure({ 'uaDrift.codeLens': true });
    await ui.open(repo.root);
    await find(ui, 'Find in graph', 'wipes record');
    await ui.page.locator('.quick-input-list').getByText('for good').waitFor();
    await photograph(ui, 'find');
    await ui.pick('erase');
    await tab(ui, 'store.ts').waitFor();

    await ui.page.locator('.codelens-decoration a', { hasText: '1 caller' }).first().click();
    await ui.page.locator('.peekview-widget .ref-tree').getByText('return erase();').waitFor();
    await photograph(ui, 'peek');
    await ui.page.keyboard.press('Escape');

    const hover = ui.page.locator('.monaco-hover', { hasText: 'Wipes a <b>record</b>' });
    await eventually(async () => {
      await ui.page.mouse.move(0, 0);
      await ui.page
        .locator('.view-line')
        .getByText('erase', { exact: true })
        .first()
        .hover({ timeout: 3000 });
      await hover.waitFor({ timeout: 5000 });
    });
    await photograph(ui, 'hover');
    await hover.getByText('Show impact').click();
    const rows = ui.report.locator('.picture .row a');
    await eventually(async () => assert.equal(await rows.count(), 3));
    assert.match(
      (await rows.last().getAttribute('aria-label'))!,
      /^purge.*calls remove → erase.*has changed.*outdated/,
    );
    await rows.nth(1).focus();
    await ui.page.keyboard.press('Tab');
    await photographThemes(ui, 'three');
    await ui.page.keyboard.press('Enter');
    await tab(ui, 'jobs.ts').waitFor();
    await ui.page.locator('.statusbar').getByText('Ln 4, Col 1').waitFor();
  },

  async 'a picture of 300 dependants lists them all, and the drift report has one too'(ui) {
    const repo = crowd();
    repo.write({
      'api/data/part0-1.ts': repo.read('api/data/part0-1.ts').replace('connect();', 'connect() ?? 0;'),
    });
    await ui.open(repo.root);
    await find(ui, 'Show impact', 'connect');
    await ui.pick('connect');
    await ui.report.getByText('300 dependants').waitFor();
    assert.equal(await ui.report.locator('.dependants tr').count(), 300);
    await ui.page.keyboard.press('Control+b');
    await ui.report.locator('.picture .row a').nth(42).hover();
    await photographThemes(ui, 'crowd');
    await ui.report
      .locator('.picture a', { hasText: /and \d+ more/ })
      .last()
      .click();
    await eventually(async () => assert.ok((await ui.report.locator('body').evaluate(() => scrollY)) > 1000));

    await ui.runCommand('Close All Editors', 'View');
    ui.session.configure({});
    await ui.runCommand('Show drift report');
    await ui.pick('api');
    await ui.report.getByText('What the changes reach').waitFor();
    await photograph(ui, 'report');
    await ui.report.locator('.picture .row a').first().click();
    await tab(ui, 'part0-1.ts').waitFor();
  },
};
