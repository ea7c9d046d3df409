import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { bundledFile, CLI_MAIN } from '../system/bundle';
import { UserError } from '../system/errors';
import { namesIn, readPlainFile } from '../system/files';
import { findRepository, type Repository } from '../system/git/repository';
import { CLI, DETECTOR, homeOf, LAUNCHER, NODE_PATH_FILE, textAt } from './layout';
import { Edits } from './plan';

const GRAMMARS = 'grammars';

/** A file that ships beside the running bundle. */
export function shipped(name: string): Buffer {
  const file = bundledFile(name);
  if (!fs.existsSync(file)) throw new UserError(`${file} is missing. Install Graph Drift again.`);
  return fs.readFileSync(file);
}

/**
 * The copy of the program in `.git`, which outlives the extension or package that it came from.
 * The full CLI has its grammars with it: the notice sends the agent there for `plan` and `apply`.
 */
export function planHome(repository: Repository, program: 'cli' | 'detector'): Edits {
  const edits = new Edits();
  const put = (name: string, bytes: Buffer): void =>
    edits.put(path.join(homeOf(repository), name), bytes, 'the program that the hooks run');
  if (program === 'cli') {
    for (const name of namesIn(bundledFile(GRAMMARS)))
      put(`${GRAMMARS}/${name}`, shipped(`${GRAMMARS}/${name}`));
    // Without it, Node would take the module type from the package.json of the user's project.
    put('package.json', Buffer.from('{ "type": "commonjs" }\n'));
    for (const name of [CLI_MAIN, CLI]) put(name, shipped(name));
  }
  for (const name of [DETECTOR, LAUNCHER]) put(name, shipped(name));
  put(NODE_PATH_FILE, Buffer.from(`${process.execPath.replaceAll(path.sep, '/')}\n`));
  return edits;
}

/** The Node that the install ran on, if it is still there. */
export function recordedNode(repository: Repository): string | undefined {
  const node = readPlainFile(path.join(homeOf(repository), NODE_PATH_FILE))
    ?.toString()
    .trim();
  return node && fs.existsSync(node) ? node : undefined;
}

/** The script of a full CLI that the detector can name, since it has no parsers itself. */
export function findFullCli(root: string): string | undefined {
  const repository = findRepository(root);
  const onPath = which.sync('ua-drift', { nothrow: true });
  const packaged = path.join('node_modules', 'ua-drift', 'dist', CLI);
  return [
    ...(repository ? [path.join(homeOf(repository), CLI)] : []),
    path.join(root, packaged),
    // npm links a global command to its script, except on Windows, where it writes a launcher beside it.
    ...(onPath ? [fs.realpathSync.native(onPath), path.join(path.dirname(onPath), packaged)] : []),
  ].find((script) => path.basename(script) === CLI && fs.existsSync(script));
}

/** The release of the detector in a folder, from its banner. */
export function releaseIn(folder: string): string | undefined {
  return /Graph Drift \(ua-drift\) (\d\S*)/.exec(textAt(path.join(folder, DETECTOR)) ?? '')?.[1];
}
