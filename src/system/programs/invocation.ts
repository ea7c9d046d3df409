import fs from 'node:fs';
import path from 'node:path';
import { lazy } from '../collections';
import { locateProgram } from '../platform';
import { shellLine } from './shell';

/** A hook may have found its Node elsewhere, with none on PATH or one that is too old. */
const isNodeOnPath = lazy(() => {
  const found = locateProgram('node');
  return found !== undefined && fs.realpathSync.native(found) === fs.realpathSync.native(process.execPath);
});

/** A command of ours, written so that it runs as printed in the user's shell: `ua-drift` is often not on PATH. */
export function commandLine(...args: string[]): string {
  return commandLineOf(process.argv[1] ?? '', ...args);
}

/** The same for another script of ours than the running one. */
export function commandLineOf(script: string, ...args: string[]): string {
  if (isOnPath(script)) return shellLine(['ua-drift', ...args]);
  const node = isNodeOnPath() ? 'node' : withSlashes(process.execPath);
  return shellLine(
    [node, withSlashes(script), ...args],
    process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  );
}

/** An area's name, or any path, as an argument that cannot be taken for a flag. */
export function pathArgument(name: string): string {
  return name.startsWith('-') ? `./${name}` : name;
}

interface Folder {
  readonly root: string;
  /** Its path from the root. */
  readonly name: string;
}

/** An area as an argument for any folder of its repository. A path with a dot would be read from there. */
export function anchoredArgument({ root, name }: Folder): string {
  return name === '.' || name.startsWith('-') ? withSlashes(path.join(root, name)) : name;
}

/** An area as an argument for the working folder. */
export function areaArgument(area: Folder): string {
  return path.relative(area.root, process.cwd()) === '' ? pathArgument(area.name) : anchoredArgument(area);
}

function isOnPath(script: string): boolean {
  // npm and npx put their node_modules/.bin on PATH for this run only.
  return (
    path.basename(script) === 'ua-drift' &&
    !script.includes('node_modules') &&
    locateProgram('ua-drift') === script
  );
}

function withSlashes(file: string): string {
  return file.replaceAll(path.sep, '/');
}
