// This file imports no package: it runs before any is installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');

export const inProject = (...segments) => path.join(ROOT, ...segments);

export const CLI = inProject('dist', 'cli.js');

export const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

const IN_VIEW = { cwd: ROOT, stdio: 'inherit' };

/** Runs Node in the project's root, and returns its exit code. */
export function runNode(...args) {
  return spawnSync(process.execPath, args, IN_VIEW).status ?? 1;
}

/** Installs the locked packages, unless they are there. Ends the process if that fails. */
export function installPackages() {
  const locked = Object.entries(readJson(inProject('package-lock.json')).packages);
  const isInstalled = ([folder, { version, optional }]) => {
    const manifest = inProject(folder, 'package.json');
    return !folder || optional || (fs.existsSync(manifest) && readJson(manifest).version === version);
  };
  if (locked.every(isInstalled)) return;

  console.error('Installing the packages that the build needs…');
  // No package needs its install script, and two would download or compile what only publishing uses.
  // During `npm install --global <git URL>`, npm would inherit that flag.
  // Its warnings are about packages of the tools for publishing and linting, and would bury what is run next.
  const command =
    'npm install --global=false --include=dev --no-save --ignore-scripts --no-audit --no-fund --loglevel=error';
  // On Windows only a shell can start npm.
  if (spawnSync(command, { ...IN_VIEW, shell: true }).status !== 0) {
    console.error(`Could not install the packages. Check the network, then run: ${command}`);
    process.exit(1);
  }
}

/** Installs what is missing and builds dist/. Ends the process if that fails. */
export function buildProject(...flags) {
  installPackages();
  if (runNode(inProject('scripts', 'esbuild.mjs'), ...flags) !== 0) process.exit(1);
}
