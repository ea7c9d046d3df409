import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { enterSandbox } from '../../support/sandbox';
import { startSession } from '../support/code-server';
import { packageExtension, PROJECT } from '../support/paths';
import { provideEditor } from '../support/provide';
import { Workbench } from '../support/workbench';

const FOLDER = path.join(PROJECT, '.vscode-test', 'pictures');
/** Each theme, and the class that the workbench has once it shows. */
const THEMES = { 'Dark Modern': 'vs-dark', 'Light Modern': 'vs', 'Default High Contrast': 'hc-black' };

async function main() {
  const missing = provideEditor();
  if (missing) throw new Error(`No picture can be taken: ${missing}.`);
  process.on('exit', enterSandbox());
  const session = await startSession({ vsix: packageExtension() });
  const ui = new Workbench(session);
  const { createSample } = await import(pathToFileURL(path.join(PROJECT, 'scripts/sample.mjs')).href);
  await ui.open(createSample());
  await ui.openSidebar();
  await ui.pressOnRow('backend/bun', 'Show drift report');
  await ui.row('fare.ts').locator('.monaco-tl-twistie').click();
  await ui.row('parameters changed: fareFor').waitFor();
  await ui.report.getByRole('heading', { name: 'Changes', exact: true }).click();
  for (const [theme, look] of Object.entries(THEMES)) {
    session.configure({ 'workbench.colorTheme': theme });
    await ui.page.locator(`.monaco-workbench.${look}`).waitFor();
    await ui.report.locator(`body[data-vscode-theme-id="${theme}"]`).waitFor();
    await ui.page.screenshot({ path: path.join(FOLDER, `${look}.png`) });
  }
  await session.close();
  fs.copyFileSync(path.join(FOLDER, 'vs-dark.png'), path.join(PROJECT, 'media', 'screenshot.png'));
  console.log(`The pictures are in ${FOLDER}.`);
}

void main().then(() => process.exit(0));
