import path from 'node:path';
import { groupBy } from '../../system/collections';
import { folderBelow } from '../../system/files';
import { Git, pathspecs } from '../../system/git/git';
import { relativeWithin } from '../../system/paths';
import { locateRepository } from '../../system/git/repository';

/** How git sees a path of a work tree, whether or not the file exists. */
export interface Standing {
  /** From the top of its work tree. */
  readonly name: string;
  /** Its mode in the index; undefined if it is not tracked. */
  readonly indexMode: string | undefined;
  /** The file whose rule ignores it. */
  readonly ignoredBy: string | undefined;
  /** A `!` rule shows it, which `info/exclude` cannot overrule. */
  readonly exposed: boolean;
}

/** How git sees each of these paths. One that passes through a link is left out. */
export async function readStandings(paths: readonly string[]): Promise<Map<string, Standing>> {
  const files = paths.filter((file) => !passesLink(file));
  const standings = new Map<string, Standing>();
  for (const [top, own] of groupBy(files, (file) => locateRepository(path.dirname(file))?.top)) {
    const git = new Git(top);
    const names = own.map((file) => relativeWithin(top, file) ?? '');
    const input = names.map((name) => `./${name}\0`).join('');
    const [index, rules] = await Promise.all([
      git.records(['ls-files', '-z', '--stage', ...pathspecs(names)]),
      git.records(['check-ignore', '-z', '--verbose', '--non-matching', '--stdin'], { input, accept: [1] }),
    ]);
    names.forEach((name, at) => {
      const [source, , pattern = ''] = rules.slice(at * 4);
      standings.set(path.join(top, name), {
        name,
        indexMode: index.find((entry) => entry.endsWith(`\t${name}`))?.slice(0, 6),
        ignoredBy: /^[^!]/.test(pattern) ? source : undefined,
        exposed: pattern.startsWith('!'),
      });
    });
  }
  return standings;
}

function passesLink(file: string): boolean {
  try {
    const { root, dir } = path.parse(file);
    folderBelow(root, path.relative(root, dir).replaceAll(path.sep, '/'));
    return false;
  } catch {
    return true;
  }
}

/** Whether a file can be written for this clone alone, with nothing to see in `git status`. */
export function canStayPrivate(standing: Standing | undefined): boolean {
  return !standing || (standing.indexMode === undefined && !standing.exposed);
}

/** False on Windows, where the index alone knows which files are executable. */
export async function tracksFileModes(git: Git): Promise<boolean> {
  return (await git.text(['config', '--bool', 'core.fileMode'], { accept: [1] })).trim() !== 'false';
}
