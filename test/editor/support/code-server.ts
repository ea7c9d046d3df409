// code-server is VS Code's own workbench and extension host, served to a browser. Linux only.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { tempFolder } from '../../support/repo';
import { codeServerIn } from './provide';
import { quietSettings } from './settings';
import { eventually, PATIENCE_MS } from './suite';

export const WINDOW = { width: 1280, height: 800 };

export interface Session {
  readonly page: Page;
  readonly origin: string;
  /** The user data folder, with the logs. */
  readonly profile: string;
  /** The user's settings, on top of the quiet ones. */
  configure(settings: object): void;
  close(): Promise<void>;
}

/** Starts code-server with a new profile, and a browser that can reach nothing else. `provideEditor` comes first. */
export async function startSession({ vsix = '', askForTrust = false } = {}): Promise<Session> {
  const [node, entry] = codeServerIn(process.env.CODE_SERVER_PREFIX!);
  const folder = tempFolder();
  const profile = path.join(folder, 'profile');
  const configure = (settings: object) => {
    // A remote window takes the agents' commands from the machine's settings alone.
    for (const scope of ['User', 'Machine']) {
      fs.mkdirSync(path.join(profile, scope), { recursive: true });
      fs.writeFileSync(
        path.join(profile, scope, 'settings.json'),
        JSON.stringify({ ...quietSettings(), ...settings }),
      );
    }
  };
  configure({});
  fs.writeFileSync(path.join(folder, 'config.yaml'), 'auth: none\nbind-addr: 127.0.0.1:0\n');

  const args = [
    entry,
    `--config=${folder}/config.yaml`,
    `--user-data-dir=${profile}`,
    `--extensions-dir=${folder}/extensions`,
  ];
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PORT$|CODE_SERVER_HOST$|VSCODE_)/.test(name),
  );
  // With VSCODE_CLI it does not take its PATH from a login shell, where a real agent might be.
  const env = { ...Object.fromEntries(inherited), EXTENSIONS_GALLERY: '{}', VSCODE_CLI: '1' };
  if (vsix) execFileSync(node, [...args, '--install-extension', vsix], { env, stdio: 'pipe' });

  const switches = [
    'telemetry',
    'update-check',
    'getting-started-override',
    'proxy',
    ...(askForTrust ? [] : ['workspace-trust']),
  ];
  const server = spawn(node, [...args, ...switches.map((name) => `--disable-${name}`)], { env });
  const stop = () => killTree(server);
  process.prependListener('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM_PATH!,
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const origin = await eventually(() => {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output)?.[1];
    if (!address) throw new Error(`code-server did not start:\n${output}`);
    return address;
  });
  const context = await browser.newContext({
    viewport: WINDOW,
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const close = async () => {
    await browser.close();
    stop();
  };
  return { page, origin, profile, configure, close };
}

/** Ends a process that we started, and all below it. Terminals leave its group, so that is not enough. */
function killTree(root: ChildProcess) {
  if (root.killed || root.exitCode !== null) return;
  const parents = fs.readdirSync('/proc').flatMap((id) => {
    try {
      const parent = /^PPid:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${id}/status`, 'utf8'))?.[1];
      return /^\d+$/.test(id) ? [{ id: Number(id), parent: Number(parent) }] : [];
    } catch {
      return [];
    }
  });
  const below = (id?: number): number[] =>
    parents.filter(({ parent }) => parent === id).flatMap((child) => [child.id, ...below(child.id)]);
  root.kill('SIGKILL');
  for (const id of below(root.pid)) {
    try {
      process.kill(id, 'SIGKILL');
    } catch {
      // It has already ended.
    }
  }
}
