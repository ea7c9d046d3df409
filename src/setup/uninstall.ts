import fs from 'node:fs';
import type { Owner } from '../agents/settings/commands';
import { hasStrandedEntry, settingsPaths } from '../agents/settings/files';
import { digestOf } from '../area/data-files';
import { Edits, readMode } from '../hooks/edits/edits';
import { readStandings, type Standing, tracksFileModes } from '../hooks/edits/standing';
import { GitConfig } from '../hooks/git-config';
import { HOOK_NAMES } from '../hooks/git-event';
import { hasTeamDetector, homeOf, infoFile, LAUNCHER, shownPath, TEAM_FOLDER } from '../hooks/layout';
import type { HooksPlan, ManualStep } from '../hooks/plan';
import { readRecord } from '../hooks/record';
import { possibleFiles } from '../hooks/scripts/hook-files';
import { readSite, type Site } from '../hooks/site';
import { readNames, readPlainFile, readStats, remove } from '../system/files';
import { Git, pathspecs } from '../system/git/git';
import { configChange, homeChange } from './prepare';
import { isTeamScript, restored, withoutOurs, workTreePaths } from './residue';

export interface UninstallOptions {
  /** Remove the team's scripts and settings too, even if another clone wrote them. */
  readonly shared?: boolean | undefined;
}

/** What `uninstall` would do. It changes nothing. */
export async function planUninstall(root: string, options: UninstallOptions = {}): Promise<HooksPlan> {
  return (await prepare(root, options)).plan;
}

/** Takes back what was installed from this clone, and returns what it did. */
export async function uninstall(root: string, options: UninstallOptions = {}): Promise<HooksPlan> {
  const { plan, apply } = await prepare(root, options);
  await apply();
  return plan;
}

async function prepare(
  root: string,
  { shared = false }: UninstallOptions,
): Promise<{ plan: HooksPlan; apply: () => Promise<void> }> {
  const site = await readSite(root);
  const { repository } = site;
  const record = readRecord(repository);
  const [standings, config] = await Promise.all([
    readStandings(workTreePaths(site)),
    GitConfig.read(repository),
  ]);
  const owners: Owner[] = shared || record?.shared ? ['clone', 'team'] : ['clone'];
  // These are cleared even if the record is lost.
  const toClear = new Set([...ownFiles(site, standings), ...(shared ? standings.keys() : [])]);

  const edits = new Edits();
  const manual: ManualStep[] = [];
  for (const file of new Set([...(record?.originals.keys() ?? []), ...toClear])) {
    const current = readStats(file)?.isFile() ? readPlainFile(file) : undefined;
    if (!current) continue;
    // A pull may have put the team's file in the place of one that was this clone's own.
    const isTeams = standings.get(file)?.indexMode && current.includes(`${TEAM_FOLDER}/${LAUNCHER}`);
    if (isTeams && !owners.includes('team')) continue;
    const original = record?.originals.get(file);
    const before = (original ? restored(file, current, original, owners) : current)?.toString('latin1');
    const text = before !== undefined && toClear.has(file) ? withoutOurs(file, before, owners) : before;
    const mode = (original?.written === digestOf(current) ? original.mode : undefined) ?? readMode(file);
    edits.put(file, text, text === undefined ? 'written by install' : 'our part goes, the rest stays', mode);
    if (text !== undefined && hasStrandedEntry(file, text)) {
      const message = `${shownPath(repository, file)} does not parse, and stays as it is. Remove the entries of ua-drift from it.`;
      manual.push({ message, lines: [] });
    }
  }

  const removed = edits.all.flatMap(({ file, bytes }) => (bytes ? [] : [file]));
  const teamStays = hasTeamDetector(repository) && !edits.all.some(({ file }) => isTeamScript(file));
  const takesTeams = removed.some((file) => isTeamScript(file) && standings.get(file)?.indexMode);
  return {
    plan: {
      changes: [
        ...edits.describe(repository),
        ...(config.present.length > 0 ? [configChange(repository)] : []),
        ...(readStats(homeOf(repository)) ? [homeChange(repository, 'remove')] : []),
      ],
      replaces: [],
      manual,
      notes: [
        ...(teamStays
          ? [`The team's files in ${TEAM_FOLDER} stay. Uninstalling with --shared removes them.`]
          : []),
        ...(takesTeams
          ? [
              "Git tracks the team's files. Commit their removal to uninstall for everyone, or restore them with git to uninstall only here.",
            ]
          : []),
      ],
      blocker: undefined,
    },
    async apply() {
      edits.apply();
      await config.remove();
      const deepestFirst = [...(record?.folders ?? [])].sort((a, b) => b.length - a.length);
      for (const folder of deepestFirst) {
        if (readStats(folder)?.isDirectory() && readNames(folder).length === 0) fs.rmdirSync(folder);
      }
      remove(homeOf(repository));
      await unmark(new Git(repository.top), removed, standings);
    },
  };
}

/** The files that wire this clone alone. */
function ownFiles(site: Site, standings: ReadonlyMap<string, Standing>): string[] {
  const { repository } = site;
  const active = site.place === 'outside' ? [] : HOOK_NAMES.flatMap((name) => possibleFiles(site, name));
  const isOwn = (file: string): boolean =>
    site.place === 'git-folder' || standings.get(file)?.ignoredBy !== undefined;
  return [
    ...active.filter(isOwn),
    ...settingsPaths(repository).filter((file) => standings.has(file) && !standings.get(file)?.indexMode),
    infoFile(repository, 'exclude'),
    infoFile(repository, 'attributes'),
  ];
}

/** Drops the index entries that an install made for the executable bit. */
async function unmark(
  git: Git,
  files: readonly string[],
  standings: ReadonlyMap<string, Standing>,
): Promise<void> {
  const marked = files.flatMap((file) => {
    const standing = standings.get(file);
    return standing?.indexMode === '100755' ? [standing.name] : [];
  });
  if (marked.length === 0 || (await tracksFileModes(git))) return;
  await git.text(['rm', '--cached', '--force', '--quiet', '--ignore-unmatch', ...pathspecs(marked)]);
}
