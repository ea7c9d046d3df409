import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/repo';
import { DETECTOR, Project } from './project';

describe('the detector', () => {
  test('is small, holds no parser, and carries its licences', () => {
    const text = fs.readFileSync(DETECTOR, 'utf8');
    expect(text.length).toBeLessThan(350_000);
    expect(text.match(/tree-sitter|\.wasm|markdown-it|smol-toml|YAMLParseError/)).toBeNull();
    expect(text.match(/^\/\/ ==== .*/gm)?.join()).toMatch(
      /ua-drift.*commander.*fast-glob|ua-drift.*fast-glob.*commander/,
    );
  });

  test.each([
    ['check --fail-on stale', 2],
    ['--fail-on=stale', 2],
    ['sync api', 2],
    ['merge-driver a b c d', 2],
    ['show a', 2],
    ['0a1b 2c3d 1', 0],
    ['rebase --quiet', 0],
  ])('refuses what only the CLI can do, and nothing that an older hook passes: %s', (args, code) => {
    expect(new Project(tempFolder()).run(process.execPath, [DETECTOR, ...args.split(' ')])).toMatchObject({
      code,
      stderr: code === 0 ? '' : expect.stringContaining('Use the full CLI'),
    });
  });

  test('runs alone: bare, it checks now, and is silent when all is fresh', () => {
    const alone = path.join(tempFolder(), 'ua-stale-check.mjs');
    fs.copyFileSync(DETECTOR, alone);
    const project = Project.create();
    expect(project.run(process.execPath, [alone])).toEqual({ code: 0, stdout: '', stderr: '' });
    project.write({ 'web/new.ts': '' });
    expect(project.run(process.execPath, [alone], { cwd: 'api' }).stdout).toBe('web: 1 new\n');
    expect(project.marked('web')).toEqual(['new.ts']);
  });
});
