// Tests of the packaged extension, with a mouse and a keyboard.
import fs from 'node:fs';
import path from 'node:path';
import { startSession } from '../support/code-server';
import { PROJECT } from '../support/paths';
import { runAll, type Tests } from '../support/suite';
import { Workbench } from '../support/workbench';
import { RESTRICTED_TESTS } from './restricted';
import { TRUSTED_TESTS } from './trusted';

export async function runBrowserTests(vsix: string, filter: string) {
  const trusted = await runInSession(TRUSTED_TESTS, filter, { vsix });
  return (await runInSession(RESTRICTED_TESTS, filter, { vsix, askForTrust: true })) && trusted;
}

async function runInSession(
  tests: Tests<Workbench>,
  filter: string,
  options: Parameters<typeof startSession>[0],
) {
  if (!Object.keys(tests).some((name) => name.includes(filter))) return true;
  const session = await startSession(options);
  return runAll(tests, filter, async (test, name) => {
    session.configure({});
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
