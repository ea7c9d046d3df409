import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { inProject } from '../../scripts/project.mjs';
import { Repo, tempFolder } from '../support/repo';

test('the first run installs the packages without warnings about their engines', () => {
  const tool = { name: 'tool', version: '1.0.0', engines: { node: '>=999' } };
  const manifest = { name: 'project', devDependencies: { tool: 'file:tool' } };
  const packages = { '': manifest, tool, 'node_modules/tool': { resolved: 'tool', link: true } };
  const project = new Repo(tempFolder()).write({
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    'tool/package.json': JSON.stringify(tool),
    'scripts/project.mjs': fs.readFileSync(inProject('scripts', 'project.mjs'), 'utf8'),
    'install.mjs': "import { installPackages } from './scripts/project.mjs';\ninstallPackages();\n",
  });
  // The settings of the npm that runs the tests do not apply here.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  const { status, stderr } = spawnSync(process.execPath, [project.path('install.mjs')], {
    env: { ...env, npm_config_offline: 'true', npm_config_update_notifier: 'false' },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([0, 'Installing the packages that the build needs…\n']);
  expect(project.exists('node_modules/tool/package.json')).toBe(true);
});
