import path from 'node:path';
import { type Area, DATA_FOLDERS, gitPath, GRAPH_FILE, META_FILE, SCAN_FILE, STORE_FILE } from '../area/area';
import { Git } from '../system/git/git';
import type { Repository } from '../system/git/repository';
import { withBlock, withoutBlock } from './edits/blocks';
import { ALIAS, infoFile, OWN_LAUNCHER, readLatin1 } from './layout';

const DRIVER = 'ua-drift';
const DRIVER_KEY = `merge.${DRIVER}.driver`;

/** What an install adds to the clone's git config. Git runs both values with its own sh, also on Windows. */
const SETTINGS = new Map([
  [
    DRIVER_KEY,
    // An older release's launcher exits 0 whatever it is asked, which git would take for a merge.
    `grep -qs merge-driver ${OWN_LAUNCHER} && sh ${OWN_LAUNCHER} merge-driver %O %A %B %P || ` +
      'git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1',
  ],
  [
    `alias.${ALIAS}`,
    `![ -f ${OWN_LAUNCHER} ] || { [ "$*" != notice ] || ` +
      `echo '[understand-anything] The knowledge graphs were not checked.'; exit 0; }; exec sh ${OWN_LAUNCHER}`,
  ],
]);

const DATA_FILES = DATA_FOLDERS.flatMap((folder) =>
  [GRAPH_FILE, STORE_FILE, META_FILE, SCAN_FILE].map((name) => `${folder}/${name}`),
);

/** Our keys in the clone's git config, which hold the merge driver and the command `git ua-drift`. */
export class GitConfig {
  private constructor(
    private readonly git: Git,
    private readonly values: ReadonlyMap<string, string>,
  ) {}

  static async read({ top }: Repository): Promise<GitConfig> {
    const git = new Git(top);
    const entries = (await git.records(['config', '--local', '-z', '--list'])).map((entry) => {
      const [key = '', ...lines] = entry.split('\n');
      return [key, lines.join('\n')] as const;
    });
    return new GitConfig(git, new Map(entries.filter(([key]) => SETTINGS.has(key))));
  }

  get present(): string[] {
    return [...this.values.keys()];
  }

  /** The keys that are missing, or are not as this release writes them. */
  get outdated(): string[] {
    return [...SETTINGS].flatMap(([key, value]) => (this.values.get(key) === value ? [] : [key]));
  }

  async write(): Promise<void> {
    for (const [key, value] of SETTINGS) {
      if (this.outdated.includes(key))
        await this.git.text(['config', '--local', '--replace-all', key, value]);
    }
  }

  async remove(): Promise<void> {
    for (const key of this.present) await this.git.text(['config', '--local', '--unset-all', key]);
  }
}

/** The text of `info/attributes` with the lines that give the data files to the merge driver. */
export async function attributesWithDriver(repository: Repository, areas: readonly Area[]): Promise<string> {
  const taken = await readTakenFiles(repository, areas);
  const lines = DATA_FILES.filter((file) => !taken.includes(file)).map(
    (file) => `**/${file} merge=${DRIVER}`,
  );
  const text = readLatin1(infoFile(repository, 'attributes')) ?? '';
  // They go first, so that the user's own lines overrule them.
  return lines.length > 0 ? withBlock(text, lines, /^/) : withoutBlock(text);
}

/** The data files that Git LFS or the team's attributes have a way to merge. `info/attributes` would overrule it. */
async function readTakenFiles({ top }: Repository, areas: readonly Area[]): Promise<string[]> {
  const own = areas.filter((area) => area.repository?.top === top);
  const paths = new Set([
    ...DATA_FILES,
    ...own.flatMap((area) =>
      DATA_FILES.filter((file) => file.startsWith(path.basename(area.dataDir) + '/')).map((file) =>
        gitPath(area, file),
      ),
    ),
  ]);
  const input = [...paths].map((file) => `./${file}\0`).join('');
  const records = await new Git(top).records(['check-attr', '-z', '--stdin', 'merge', 'filter'], { input });
  const taken = [...paths].filter((_, index) => {
    const [, , merge = '', , , filter] = records.slice(index * 6, index * 6 + 6);
    return filter === 'lfs' || !['unspecified', 'set', 'text', DRIVER].includes(merge);
  });
  return DATA_FILES.filter((file) => taken.some((each) => each.endsWith(file)));
}
