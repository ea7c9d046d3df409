import path from 'node:path';
import { DEFAULT_DEPTH } from '../area/locate';
import { readPlainFile } from '../system/files';
import { objectsOf, parseObject, stringsOf, textOf } from '../system/json';
import { locateRepository, type Repository } from '../system/git/repository';
import { homeOf } from './layout';

/** What a file was before we changed it. */
export interface Original {
  /** Undefined if it did not exist. */
  readonly bytes: Buffer | undefined;
  readonly mode: number | undefined;
  /** The digest of what we wrote, which tells whether the user has edited it since. */
  readonly written: string;
}

/** What was installed in a clone, and how to take it back. Later releases must go on reading it. */
export interface InstallRecord {
  /** Whether Claude Code's notice was asked for. */
  readonly claude: boolean;
  /** The agents that were given the MCP server. */
  readonly agents: readonly string[];
  /** Whether this clone wrote the team's files. */
  readonly shared: boolean;
  /** How many levels below the top the hooks and the notice look for areas. */
  readonly depth: number;
  readonly originals: ReadonlyMap<string, Original>;
  /** The folders that we made. */
  readonly folders: readonly string[];
}

export function recordFile(repository: Repository): string {
  return path.join(homeOf(repository), 'installed.json');
}

export function readRecord(repository: Repository): InstallRecord | undefined {
  const json = parseObject(readPlainFile(recordFile(repository))?.toString() ?? '');
  if (!json) return undefined;
  const absolute = (file: string): string => path.resolve(repository.commonDir, file);
  const originals = objectsOf(json.files).map((entry): [string, Original] => [
    absolute(textOf(entry.path)),
    {
      bytes: typeof entry.before === 'string' ? Buffer.from(entry.before, 'base64') : undefined,
      mode: typeof entry.mode === 'number' ? entry.mode : undefined,
      written: textOf(entry.written),
    },
  ]);
  return {
    claude: json.claude === true,
    agents: stringsOf(json.agents),
    shared: json.shared === true,
    depth: typeof json.depth === 'number' ? json.depth : DEFAULT_DEPTH,
    originals: new Map(originals),
    folders: stringsOf(json.folders).map(absolute),
  };
}

export function readInstalledDepth(root: string): number {
  const repository = locateRepository(root);
  return (repository && readRecord(repository)?.depth) ?? DEFAULT_DEPTH;
}

/** The text of a record. Its paths are relative, so that the clone can be moved. */
export function formatRecord(
  repository: Repository,
  { originals, folders, ...choices }: InstallRecord,
): string {
  const relative = (file: string): string =>
    path.relative(repository.commonDir, file).replaceAll(path.sep, '/');
  const files = [...originals].map(([file, { bytes, mode, written }]) => ({
    path: relative(file),
    before: bytes?.toString('base64'),
    mode,
    written,
  }));
  return `${JSON.stringify({ ...choices, files, folders: folders.map(relative) }, null, 2)}\n`;
}
