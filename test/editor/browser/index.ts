// Tests of the packaged extension, with a mouse and a keyboard.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startSession, WINDOW } from '../support/code-server';
import { PROJECT } from '../support/paths';
import { runAll, select, type Tests } from '../support/suite';
import { Workbench } from '../support/workbench';
import { ASK_TESTS } from './ask';
import { MODEL_TESTS } from './models';
import { RECOVERY_TESTS } from './recovery';
import { RESTRICTED_TESTS } from './restricted';
import { RUN_TESTS } from './runs';
import { SIDEBAR_TESTS } from './sidebar';
import { TRUSTED_TESTS } from './trusted';

const GROUPS = {
  ask: ASK_TESTS,
  trusted: TRUSTED_TESTS,
  sidebar: SIDEBAR_TESTS,
  runs: RUN_TESTS,
  recovery: RECOVERY_TESTS,
  models: MODEL_TESTS,
};

export async function runBrowserTests(vsix: string, filter: string) {
  const [trusted, restricted] = [select(GROUPS, filter), select({ restricted: RESTRICTED_TESTS }, filter)];
  if (Object.keys({ ...trusted, ...restricted }).length === 0) {
    console.log(`  ✗ No test's name holds "${filter}".`);
    return false;
  }
  installPlugin();
  const passed = await runInSession(trusted, { vsix });
  return (await runInSession(restricted, { vsix, askForTrust: true })) && passed;
}

/** Just enough of the plugin, in the sandbox's home folder, to be found and to tell its version. */
function installPlugin() {
  const folder = path.join(os.homedir(), '.understand-anything-plugin');
  fs.mkdirSync(path.join(folder, 'skills/understand'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'skills/understand/scan-project.mjs'), '');
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "version": "2.9.7" }');
}

async function runInSession(tests: Tests<Workbench>, options: Parameters<typeof startSession>[0]) {
  if (Object.keys(tests).length === 0) return true;
  const session = await startSession(options);
  return runAll(tests, async (test, name) => {
    session.configure({});
    await session.page.setViewportSize(WINDOW);
    try {
      await test(new Workbench(session));
    } catch (error) {
      const folder = path.join(PROJECT, '.vscode-test', 'failures');
      fs.mkdirSync(folder, { recursive: true });
      await session.page.screenshot({ path: path.join(folder, `${name.replace(/\W+/g, '-')}.png`) });
      throw error;
    }
  }).finally(session.close);
}
