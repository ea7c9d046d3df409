import fs from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { tempFolder } from '../support/repo';
import { enterSandbox } from '../support/sandbox';
import { runBrowserTests } from './browser';
import { packageExtension, PROJECT, programPath } from './support/paths';
import { provideEditor } from './support/provide';
import { quietSettings } from './support/settings';

const SKIPPED = 3;

/** Whether all passed, or why none could run. */
type Outcome = boolean | { skipped: string };

const [only, filter = ''] = process.argv.slice(2);
const missing = provideEditor();

async function findDesktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return { skipped: `${missing}. Desktop VS Code has no display` };
  }
  return downloadAndUnzipVSCode({ cachePath: path.join(PROJECT, '.vscode-test') }).catch((error) => ({
    skipped: `${missing}. Desktop VS Code could not be downloaded (${error.message})`,
  }));
}

async function runHostSuite(): Promise<Outcome> {
  const editor = missing ? await findDesktop() : programPath('code-shim');
  if (typeof editor !== 'string') return editor;
  const folder = tempFolder();
  const [workspace, anchor, profile, passed] = ['tests.code-workspace', 'anchor', 'profile', 'passed'].map(
    (name) => path.join(folder, name),
  );
  // Tests add folders of their own. The first must stay, since VS Code restarts its extensions if that changes.
  fs.mkdirSync(anchor);
  fs.writeFileSync(workspace, JSON.stringify({ folders: [{ path: anchor }] }));
  fs.mkdirSync(path.join(profile, 'User'), { recursive: true });
  fs.writeFileSync(path.join(profile, 'User/settings.json'), JSON.stringify(quietSettings()));
  await runTests({
    vscodeExecutablePath: editor,
    extensionDevelopmentPath: PROJECT,
    extensionTestsPath: programPath('host-suite'),
    extensionTestsEnv: { UA_DRIFT_TEST_FILTER: filter, UA_DRIFT_TEST_PASSED: passed },
    // A login shell's PATH might hold a real agent.
    launchArgs: [workspace, `--user-data-dir=${profile}`, '--disable-extensions', '--force-disable-user-env'],
  }).catch((error) => console.error(error.message));
  // VS Code reports success when the extension host dies in mid-suite, so the suite's own word is needed.
  return fs.existsSync(passed);
}

/** `.ci/run` installs a git that has reftable. */
function preferNewGit() {
  const prefix = process.env.TEST_TOOLS_PREFIX;
  if (!prefix || process.platform === 'win32') return;
  const folder = tempFolder();
  fs.symlinkSync(path.join(prefix, 'bin/git'), path.join(folder, 'git'));
  process.env.PATH = `${folder}:${process.env.PATH}`;
}

async function main() {
  process.on('exit', enterSandbox());
  preferNewGit();
  const suites: Record<string, () => Promise<Outcome>> = {
    host: runHostSuite,
    browser: async () => (missing ? { skipped: missing } : runBrowserTests(packageExtension(), filter)),
  };
  if (only && !(only in suites)) throw new Error(`There is no suite ${only}. Name host or browser.`);
  const outcomes: Outcome[] = [];
  for (const [name, run] of Object.entries(suites)) {
    if (only && only !== name) continue;
    console.log(`\nEditor tests: ${name}`);
    const outcome = await run();
    if (typeof outcome === 'object')
      console.log(`!!! THE ${name.toUpperCase()} TESTS WERE SKIPPED: ${outcome.skipped}.`);
    outcomes.push(outcome);
  }
  const skipped = outcomes.some((outcome) => typeof outcome === 'object');
  return outcomes.includes(false) ? 1 : skipped ? SKIPPED : 0;
}

void main().then((code) => process.exit(code));
