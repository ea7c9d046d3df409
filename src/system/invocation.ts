import path from 'node:path';
import { shellWord } from './text';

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

function launcher(script: string): string[] {
  const folder = path.dirname(script);
  // npm and npx put their node_modules/.bin on PATH for this run only.
  const onPath = !folder.includes('node_modules') && process.env.PATH?.split(path.delimiter).includes(folder);
  if (onPath && path.basename(script) === 'ua-drift') return ['ua-drift'];
  const word = (file: string): string => shellWord(file.split(path.sep).join('/'));
  return process.versions.electron
    ? ['ELECTRON_RUN_AS_NODE=1', word(process.execPath), word(script)]
    : ['node', word(script)];
}
