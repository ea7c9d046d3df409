import fs from 'node:fs';
import path from 'node:path';
import { bundledFile } from '../system/runtime/bundle';
import { UserError } from '../system/errors';
import { readNames, readPlainFile, readStats } from '../system/files';
import { locateRepository, type Repository } from '../system/git/repository';
import { locateProgram } from '../system/platform';
import { CLI, DETECTOR, homeOf, LAUNCHER, NODE_PATH_FILE, readLatin1 } from './layout';
import { Edits } from './edits/edits';

/** What lies beside the CLI and is no part of it: the editor's bundles, and a copy's own records. */
const NOT_THE_CLI = /^(extension\.js|worker\.js|node-path|installed\.json|package\.json)$|\.(map|tmp)$/;

/** The files of the full CLI, with `/`. */
export function listCliFiles(folder = ''): string[] {
  return readNames(bundledFile(folder))
    .map((name) => path.posix.join(folder, name))
    .filter((name) => !NOT_THE_CLI.test(name))
    .flatMap((name) => (readStats(bundledFile(name))?.isDirectory() ? listCliFiles(name) : [name]));
}

/** A file that ships beside the running bundle. */
export function readShipped(name: string): Buffer {
  const file = bundledFile(name);
  if (!fs.existsSync(file)) throw new UserError(`${file} is missing. Install Graph Drift again.`);
  return fs.readFileSync(file);
}

/**
 * The copy of the program in `.git`, which outlives the extension or package that it came from.
 * The full CLI is copied whole: agents start its MCP server, and the notice sends them to its commands.
 */
export function planHome(repository: Repository, program: 'cli' | 'detector'): Edits {
  const edits = new Edits();
  const put = (name: string, bytes: Buffer): void =>
    edits.put(path.join(homeOf(repository), name), bytes, 'the program that the hooks run');
  // Without it, Node would take the module type from the package.json of the user's project.
  if (program === 'cli') put('package.json', Buffer.from('{ "type": "commonjs" }\n'));
  for (const name of program === 'cli' ? listCliFiles() : [DETECTOR, LAUNCHER]) put(name, readShipped(name));
  put(NODE_PATH_FILE, Buffer.from(`${process.execPath.replaceAll(path.sep, '/')}\n`));
  return edits;
}

/** The Node that the install ran on, if it is still there. */
export function readRecordedNode(repository: Repository): string | undefined {
  const node = readPlainFile(path.join(homeOf(repository), NODE_PATH_FILE))
    ?.toString()
    .trim();
  return node && fs.existsSync(node) ? node : undefined;
}

const PACKAGED_CLI = path.join('node_modules', 'ua-drift', 'dist', CLI);

/** The full CLI that the launcher finds for the merge driver and for a new work tree. */
export function locateOwnCli(repository: Repository): string | undefined {
  return [
    path.join(homeOf(repository), CLI),
    path.join(repository.top, PACKAGED_CLI),
    path.join(path.dirname(repository.commonDir), PACKAGED_CLI),
  ].find((script) => fs.existsSync(script));
}

/** The script of a full CLI that the detector can name, since it has no parsers itself. */
export function locateFullCli(root: string): string | undefined {
  const repository = locateRepository(root);
  const onPath = locateProgram('ua-drift');
  return [
    (repository && locateOwnCli(repository)) ?? path.join(root, PACKAGED_CLI),
    // npm links a global command to its script, except on Windows, where it writes a launcher beside it.
    ...(onPath ? [fs.realpathSync.native(onPath), path.join(path.dirname(onPath), PACKAGED_CLI)] : []),
  ].find((script) => path.basename(script) === CLI && fs.existsSync(script));
}

/** The release of the detector in a folder, from its banner. */
export function readRelease(folder: string): string | undefined {
  return /Graph Drift \(ua-drift\) (\d\S*)/.exec(readLatin1(path.join(folder, DETECTOR)) ?? '')?.[1];
}
