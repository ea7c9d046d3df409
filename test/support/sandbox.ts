import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';

/**
 * Gives this process, and all that it starts, an empty home folder and a PATH on which no agent can be
 * found. Returns a function that removes what was made.
 */
export function enterSandbox() {
  const sandbox = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-test-')));
  const [home, bin, temp] = ['home', 'bin', 'tmp'].map((name) => path.join(sandbox, name));
  for (const folder of [home, bin, temp]) fs.mkdirSync(folder);

  const AGENTS = ['claude', 'codex', 'gemini', 'ollama', 'cursor-agent', 'copilot'];
  const holdsAgent = (folder: string) =>
    AGENTS.some((agent) => which.sync(agent, { path: folder, nothrow: true }));

  // Node, npm and git may share a folder with an agent, so they are linked from a folder of our own.
  if (process.platform !== 'win32') {
    fs.symlinkSync(process.execPath, path.join(bin, 'node'));
    for (const name of ['git', 'npm']) fs.symlinkSync(which.sync(name), path.join(bin, name));
  }
  const folders = process.env.PATH!.split(path.delimiter).filter((folder) => folder && !holdsAgent(folder));

  for (const name of Object.keys(process.env)) {
    if (/^(GIT_|CLAUDE|UA_|XDG_|NODE_EXTRA_CA_CERTS$|FORCE_COLOR$|PSModulePath$)/.test(name))
      delete process.env[name];
  }
  Object.assign(process.env, {
    PATH: [bin, ...folders].join(path.delimiter),
    HOME: home,
    USERPROFILE: home,
    LOCALAPPDATA: home,
    TMPDIR: temp,
    TEMP: temp,
    GIT_CONFIG_NOSYSTEM: '1',
    // The tests run printed commands with sh, also on Windows.
    SHELL: '/bin/sh',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  });
  fs.writeFileSync(
    path.join(home, '.gitconfig'),
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
  );

  return () => fs.rmSync(sandbox, { recursive: true, force: true, maxRetries: 5 });
}
