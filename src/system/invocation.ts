import fs from 'node:fs';
import path from 'node:path';
import { lazy } from './collections';
import { shellWord } from './text';

const pathFolders = (): string[] => process.env.PATH?.split(path.delimiter) ?? [];

/**
 * A hook may have found its Node elsewhere, with none on PATH or one that is too old.
 * Not with `which`: loading it would slow every check.
 */
const isNodeOnPath = lazy(() => {
  const name = `node${path.extname(process.execPath)}`;
  const found = pathFolders()
    .map((folder) => path.join(folder, name))
    .find(fs.existsSync);
  return found !== undefined && fs.realpathSync.native(found) === fs.realpathSync.native(process.execPath);
});

/** A command of ours, written so that it runs as printed: `ua-drift` is often not on PATH. */
export function commandLine(...args: string[]): string {
  return commandLineOf(process.argv[1] ?? '', ...args);
}

/** The same for another script of ours than the running one. */
export function commandLineOf(script: string, ...args: string[]): string {
  return [...launcher(script), ...args.map(shellWord)].join(' ');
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
  return name === '.' || name.startsWith('-') ? path.join(root, name).replaceAll(path.sep, '/') : name;
}

/** An area as an argument for the working folder. */
export function areaArgument(area: Folder): string {
  return path.relative(area.root, process.cwd()) === '' ? pathArgument(area.name) : anchoredArgument(area);
}

function launcher(script: string): string[] {
  const folder = path.dirname(script);
  // npm and npx put their node_modules/.bin on PATH for this run only.
  const onPath = !folder.includes('node_modules') && pathFolders().includes(folder);
  if (onPath && path.basename(script) === 'ua-drift') return ['ua-drift'];
  const word = (file: string): string => shellWord(file.split(path.sep).join('/'));
  if (process.versions.electron) return ['ELECTRON_RUN_AS_NODE=1', word(process.execPath), word(script)];
  return [isNodeOnPath() ? 'node' : word(process.execPath), word(script)];
}
