#!/usr/bin/env node
// Stands in for desktop VS Code's executable, so that @vscode/test-electron can run a suite in code-server.
import { parseArgs } from 'node:util';
import { startSession } from './code-server';

const LIMIT_MS = 20 * 60_000;

async function main() {
  const { values, positionals } = parseArgs({ strict: false });
  const { page, origin, close } = await startSession();
  const remote = (file: unknown) => `vscode-remote://${new URL(origin).host}${encodeURI(String(file))}`;
  const payload = ['extensionDevelopmentPath', 'extensionTestsPath'].map((name) => [
    name,
    remote(values[name]),
  ]);
  const query = new URLSearchParams({ workspace: positionals[0], payload: JSON.stringify(payload) });

  let finish: (code: number) => void = () => undefined;
  const finished = new Promise<number>((resolve) => (finish = resolve));
  // The workbench calls these two, where they exist.
  await page.exposeFunction('codeAutomationExit', (code: number) => finish(code));
  await page.exposeFunction('codeAutomationLog', (_: string, [text]: unknown[]) => {
    if (/^ +[✓✗-]/.test(String(text))) console.log(text);
  });
  page.on('crash', () => finish(1));
  setTimeout(() => finish(1), LIMIT_MS);
  await page.goto(`${origin}/?${query}`);
  // VS Code takes a window in which no key is pressed for an idle one, and there the extension slows down.
  setInterval(() => void page.keyboard.press('Shift').catch(() => undefined), 10_000);
  return finished.finally(close);
}

void main().then((code) => process.exit(code));
