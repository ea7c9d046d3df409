// Runs each guide's `console` blocks on a new sample. `npx vitest run test/docs -u` writes their output anew.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { CLI, inProject, ROOT } from '../../scripts/project.mjs';
import { createSample } from '../../scripts/sample.mjs';
import { tempFolder } from '../support/repo';

const BLOCK = /(?<=^```console\n)[^]*?(?=^```$)/gm;
const END = '--- end of a command ---';

const listCommands = (block: string) => [...block.matchAll(/^\$ (.*)/gm)].map(([, command]) => command);

/** A folder for PATH, with the CLI, and a stand-in in the place of the default agent. */
function createPrograms() {
  const [bin, logs] = [tempFolder(), tempFolder()];
  fs.symlinkSync(CLI, path.join(bin, 'ua-drift'));
  const agent = `#!/bin/sh\nexec node '${inProject('test', 'refresh', 'agent.mjs')}' '${logs}'\n`;
  fs.writeFileSync(path.join(bin, 'claude'), agent, { mode: 0o755 });
  return bin;
}

/** In one shell, so that a `cd` holds. Returns each command's output. */
function play(commands: string[]) {
  const folder = tempFolder();
  const output = execFileSync(
    'sh',
    ['-c', commands.map((command) => `{ ${command}\n} 2>&1; echo '${END}'`).join('\n')],
    {
      cwd: createSample(path.join(folder, 'spokes')),
      env: { ...process.env, PATH: `${createPrograms()}:${process.env.PATH}` },
      encoding: 'utf8',
    },
  );
  return output
    .replaceAll(folder, '~')
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g, '2026-03-02 10:15:00')
    .split(`${END}\n`);
}

test.runIf(process.platform !== 'win32').each(glob.sync(['README.md', 'docs/guides/*.md'], { cwd: ROOT }))(
  '%s shows what its commands print',
  { timeout: 300_000 },
  async (page) => {
    const text = fs.readFileSync(inProject(page), 'utf8');
    const commands = text.match(BLOCK).flatMap(listCommands);
    const outputs = play(commands);
    const played = text.replace(BLOCK, (block) =>
      listCommands(block)
        .map((command) => `$ ${command}\n${outputs.shift()}`)
        .join(''),
    );
    await expect(played).toMatchFileSnapshot(inProject(page));
  },
);
