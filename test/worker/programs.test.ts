import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findConsoleNode, readProgram } from '../../src/worker/programs';
import { tempFolder } from '../support/repo';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

test.each([
  ['win32', '37.0.0', ['node.exe'], 'node.exe'],
  ['win32', '37.0.0', [], undefined],
  ['win32', undefined, ['node.exe'], 'our own'],
  ['linux', '37.0.0', ['node'], 'our own'],
])(
  'on %s with Electron %s and %j on PATH, an interactive run gets %s',
  (platform, electron, files, expected) => {
    const folder = tempFolder();
    for (const file of files) fs.writeFileSync(path.join(folder, file), '', { mode: 0o755 });
    vi.stubEnv('PATH', folder);
    vi.stubGlobal('process', { ...process, platform, versions: { electron }, execPath: 'our own' });
    const node = findConsoleNode();
    expect(node && path.basename(node)).toBe(expected);
  },
);

test.each([
  ['node agent.js', { name: expect.stringMatching(/^node/) }],
  ['no-such-agent -p', { problem: 'The program no-such-agent was not found.' }],
  ['node "agent.js', { problem: 'The command has an unclosed quote: node "agent.js' }],
])('the program of %s', (command, expected) => {
  expect(readProgram({ command, cwd: tempFolder() })).toEqual(expected);
});
