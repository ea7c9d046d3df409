import fs from 'node:fs';
import path from 'node:path';
import { digestOf } from '../area/data-files';
import { areasAround, DEFAULT_DEPTH } from '../area/find';
import { UserError } from '../system/errors';
import { readPlainFile, statOf } from '../system/files';
import { Git, pathspecs } from '../system/git/git';
import type { Repository } from '../system/git/repository';
import { sentenceList } from '../system/text';
import { NOTICE_EVENTS, type NoticeEvent } from './claude-settings';
import { tracksFileModes } from './git-standing';
import { planHome } from './home';
import { DETECTOR, homeOf, settingsTops, TEAM_FOLDER } from './layout';
import { type Edit, type FileChange, type HooksPlan, modeOf } from './plan';
import { formatRecord, type InstallRecord, readRecord, recordFile } from './record';
import { restored } from './residue';
import { findSite, shownPath } from './site';
import { Wiring } from './wiring';

export interface InstallOptions {
  /**
   * - `local`: for this clone alone.
   * - `shared`: also write the scripts and settings that the team commits.
   * - `teammate`: connect this clone to scripts that the team has committed.
   */
  readonly mode: 'local' | 'shared' | 'teammate';
  /** Give Claude Code the notice when a session starts. */
  readonly claude: boolean;
  /** Give it after its git commands too. */
  readonly afterTool?: boolean | undefined;
  /** How many levels below the top to look for areas. It stays as it was if it is not given. */
  readonly depth?: number | undefined;
  /** The user agreed to `HooksPlan.replaces`. */
  readonly replace?: boolean | undefined;
}

/** What `install` would do. It changes nothing. */
export async function planInstall(root: string, options: InstallOptions): Promise<HooksPlan> {
  return (await prepare(root, options)).plan;
}

/** Installs the hooks and the notice, and returns what it did. */
export async function install(root: string, options: InstallOptions): Promise<HooksPlan> {
  const { plan, apply } = await prepare(root, options);
  if (plan.replaces.length > 0 && !options.replace) {
    throw new UserError(`Nothing was installed: it would replace ${sentenceList(plan.replaces)}.`);
  }
  await apply();
  return plan;
}

async function prepare(
  root: string,
  options: InstallOptions,
): Promise<{ plan: HooksPlan; apply: () => Promise<void> }> {
  const { mode, claude, afterTool } = options;
  const found = await findSite(root);
  const { repository } = found;
  const revives = mode === 'shared' && found.folder === path.join(repository.top, TEAM_FOLDER);
  const site = revives ? { ...found, dead: undefined } : found;

  const wiring = await Wiring.begin(site);
  if (mode === 'shared') wiring.addTeamScripts();
  wiring.addHooks(mode);
  const events: readonly NoticeEvent[] = afterTool ? NOTICE_EVENTS : ['SessionStart'];
  if (claude && mode === 'shared') wiring.addNotices(repository.top, events, 'team');
  else if (claude) for (const top of settingsTops(repository)) wiring.addNotices(top, events, 'clone');
  wiring.updateExclusions();

  const home = planHome(repository, mode === 'teammate' ? 'detector' : 'cli');
  const record = extendRecord(readRecord(repository), wiring.edits.all, options);
  home.put(recordFile(repository), Buffer.from(formatRecord(repository, record)), 'how to uninstall');
  const git = new Git(repository.top);
  const unmarked = mode === 'shared' && !(await tracksFileModes(git)) ? unmarkedScripts(wiring) : [];

  const indexChange: FileChange = {
    action: 'update',
    path: shownPath(repository, path.join(repository.gitDir, 'index')),
    purpose: "marks the team's scripts as executable",
  };
  return {
    plan: {
      changes: [
        ...(home.all.length > 0
          ? [homeChange(repository, statOf(homeOf(repository)) ? 'update' : 'create')]
          : []),
        ...wiring.edits.describe(repository),
        ...(unmarked.length > 0 ? [indexChange] : []),
      ],
      replaces: wiring.replaces,
      manual: wiring.manual,
      notes: [...wiring.notes, ...(mode === 'shared' ? teamNotes(repository, record) : [])],
      blocker: site.dead && `${site.dead.message} ${site.dead.fix} Then install again.`,
    },
    async apply() {
      // The record goes first, so that an install that is cut short can still be taken back.
      home.apply();
      wiring.edits.apply();
      if (unmarked.length > 0) {
        await git.text(['add', '--intent-to-add', '--force', '--chmod=+x', ...pathspecs(unmarked)]);
      }
    },
  };
}

function teamNotes({ top }: Repository, { depth }: InstallRecord): string[] {
  const flags = depth === DEFAULT_DEPTH ? '' : ` --depth ${depth}`;
  return [
    `Commit these files. After cloning, a teammate runs once: node ${TEAM_FOLDER}/${DETECTOR} install${flags}`,
    'Committed hooks run whatever the checked-out branch holds. Read the changes to them before you switch to a branch that you do not trust.',
    ...areasAround(top, TEAM_FOLDER).map(
      ({ name }) =>
        `The scripts lie in the area ${name}. To keep them out of its graph, list them in its .understandignore.`,
    ),
  ];
}

export function homeChange(repository: Repository, action: FileChange['action']): FileChange {
  return {
    action,
    path: `${shownPath(repository, homeOf(repository))}/`,
    purpose: "this clone's copy of ua-drift",
  };
}

function unmarkedScripts({ teamFiles, standings }: Wiring): string[] {
  return [...teamFiles].flatMap(([file, executable]) => {
    const standing = standings.get(file);
    return executable && standing && standing.indexMode !== '100755' ? [standing.name] : [];
  });
}

function extendRecord(
  old: InstallRecord | undefined,
  edits: readonly Edit[],
  { mode, claude, depth }: InstallOptions,
): InstallRecord {
  const originals = new Map(old?.originals);
  const folders = new Set(old?.folders);
  for (const { file, bytes } of edits) {
    const current = readPlainFile(file);
    const known = originals.get(file);
    const before = known ? restored(file, current, known) : current;
    originals.set(file, { bytes: before, mode: known?.mode ?? modeOf(file), written: digestOf(bytes) });
    for (let folder = path.dirname(file); !fs.existsSync(folder); folder = path.dirname(folder))
      folders.add(folder);
  }
  return {
    claude: claude || old?.claude === true,
    shared: mode === 'shared' || old?.shared === true,
    depth: depth ?? old?.depth ?? DEFAULT_DEPTH,
    originals,
    folders: [...folders],
  };
}
