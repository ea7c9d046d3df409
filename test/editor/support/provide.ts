// Gets what the editor tests run in, on Linux. It needs the user's own home folder, so it comes before the sandbox.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';

const VERSION = '4.114.0';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

const findProgram = (names: string[]) =>
  names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

const succeeds = (program: string, ...args: string[]) =>
  spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
    .status === 0;

/** Node and the script of the code-server in a folder. Its own launcher would split arguments at spaces. */
export const codeServerIn = (prefix: string) =>
  ['bin/node', 'share/code-server/out/node/entry.js'].map((file) => path.join(prefix, file));

/**
 * Sets CODE_SERVER_PREFIX and CHROMIUM_PATH, and first installs what is missing.
 * Returns what could not be had and how to mend that, if anything.
 */
export function provideEditor(): string | undefined {
  if (process.platform !== 'linux') return 'code-server runs these tests on Linux alone';
  return [provideCodeServer(), provideBrowser()].filter(Boolean).join('; and ') || undefined;
}

function provideCodeServer() {
  const given = process.env.CODE_SERVER_PREFIX;
  const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache');
  const prefix = (process.env.CODE_SERVER_PREFIX =
    given || path.join(cache, 'ua-drift-ci', `code-server-${VERSION}`));
  const isThere = () => codeServerIn(prefix).every((file) => fs.existsSync(file));
  if (isThere()) return undefined;
  if (given) return `there is no code-server in ${given}. Unset CODE_SERVER_PREFIX, and one is installed`;
  const installer = findProgram(['micromamba', 'mamba', 'conda']);
  if (!installer)
    return 'code-server is missing, and so is micromamba, which installs it. Put micromamba on PATH';
  console.log(`Installing code-server ${VERSION} from conda-forge into ${prefix}…`);
  const source = ['--override-channels', '--channel', 'conda-forge', `code-server=${VERSION}`];
  if (succeeds(installer, 'create', '--yes', '--quiet', '--prefix', prefix, ...source) && isThere())
    return undefined;
  return `code-server could not be installed. Check the network, delete ${prefix}, and run again`;
}

function provideBrowser() {
  const given = process.env.CHROMIUM_PATH;
  if (given) return fs.existsSync(given) ? undefined : `CHROMIUM_PATH names ${given}, which is not there`;
  // conda-forge has no Chromium. A container's root may install the system's; nobody is asked for a password.
  if (!findProgram(BROWSERS) && process.getuid?.() === 0 && findProgram(['apt-get'])) {
    console.log('Installing Chromium with apt-get…');
    if (succeeds('apt-get', '--quiet', 'update'))
      succeeds('apt-get', '--quiet', '--yes', '--no-install-recommends', 'install', 'chromium');
  }
  const browser = findProgram(BROWSERS);
  if (!browser)
    return 'Chromium is missing. Install it (sudo apt-get install chromium), or set CHROMIUM_PATH to Chrome';
  process.env.CHROMIUM_PATH = browser;
  return undefined;
}
