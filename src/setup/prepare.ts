import fs from 'node:fs';
import path from 'node:path';
import type { AgentId } from '../agents/agents';
import { digestOf } from '../area/data-files';
import { DEFAULT_DEPTH, locateAreas } from '../area/locate';
import { InstallDraft } from '../hooks/edits/draft';
import { type Edit, readMode } from '../hooks/edits/edits';
import { tracksFileModes } from '../hooks/edits/standing';
import { attributesWithDriver, GitConfig } from '../hooks/git-config';
import { planHome } from '../hooks/home';
import { DETECTOR, homeOf, infoFile, shownPath, TEAM_FOLDER } from '../hooks/layout';
import type { FileChange, HooksPlan } from '../hooks/plan';
import {
  formatRecord,
  type InstallRecord,
  readInstalledDepth,
  readRecord,
  recordFile,
} from '../hooks/record';
import { HookWiring, type InstallMode } from '../hooks/scripts/wiring';
import { readSite, type Site } from '../hooks/site';
import { readPlainFile, readStats } from '../system/files';
import { Git, pathspecs } from '../system/git/git';
import type { Repository } from '../system/git/repository';
import { excludeFromGit, excludeFromGraphs } from './exclusions';
import { restored, workTreePaths } from './residue';

export interface InstallOptions {
  readonly mode: InstallMode;
  /** Give Claude Code the notice when a session starts. */
  readonly claude: boolean;
  /** Give it after its git commands too. */
  readonly afterTool?: boolean | undefined;
  /** The agents that get the MCP server, and their notice. Claude Code's notice goes by `claude` alone. */
  readonly agents?: readonly AgentId[] | undefined;
  /** How many levels below the top to look for areas. It stays as it was if it is not given. */
  readonly depth?: number | undefined;
  /** The user agreed to `HooksPlan.replaces`. */
  readonly replace?: boolean | undefined;
}

/**
 * Works out an install, and writes nothing until `apply`.
 *
 * @param addAgents Adds the agents' entries. The detector adds none, and so carries no reader of TOML.
 */
export async function prepareInstall(
  root: string,
  options: InstallOptions,
  addAgents?: (draft: InstallDraft) => void,
): Promise<{ plan: HooksPlan; apply: () => Promise<void> }> {
  const { mode } = options;
  const found = await readSite(root);
  const { repository } = found;
  const revives = mode === 'shared' && found.folder === path.join(repository.top, TEAM_FOLDER);
  const site = revives ? { ...found, dead: undefined } : found;

  const [draft, config] = await Promise.all([draftHooks(site, options), GitConfig.read(repository)]);
  addAgents?.(draft);
  if (mode === 'shared') excludeFromGraphs(draft);
  excludeFromGit(draft);
  const home = planHome(repository, mode === 'teammate' ? 'detector' : 'cli');
  const record = extendRecord(readRecord(repository), draft.edits.all, options);
  home.put(recordFile(repository), Buffer.from(formatRecord(repository, record)), 'how to uninstall');
  const git = new Git(repository.top);
  const unmarked = mode === 'shared' && !(await tracksFileModes(git)) ? unmarkedScripts(draft) : [];

  const indexChange: FileChange = {
    action: 'update',
    path: shownPath(repository, path.join(repository.gitDir, 'index')),
    purpose: "marks the team's scripts as executable",
  };
  return {
    plan: {
      changes: [
        ...(home.all.length > 0
          ? [homeChange(repository, readStats(homeOf(repository)) ? 'update' : 'create')]
          : []),
        ...(config.outdated.length > 0 ? [configChange(repository)] : []),
        ...draft.edits.describe(repository),
        ...(unmarked.length > 0 ? [indexChange] : []),
      ],
      replaces: draft.replaces,
      manual: draft.manual,
      notes: [...draft.notes, ...(mode === 'shared' ? teamNotes(record) : [])],
      blocker: site.dead && `${site.dead.message} ${site.dead.fix} Then install again.`,
    },
    async apply() {
      // The record goes first, so that an install that is cut short can still be taken back.
      home.apply();
      await config.write();
      draft.edits.apply();
      if (unmarked.length > 0) {
        await git.text(['add', '--intent-to-add', '--force', '--chmod=+x', ...pathspecs(unmarked)]);
      }
    },
  };
}

async function draftHooks(site: Site, { mode, depth }: InstallOptions): Promise<InstallDraft> {
  const { repository } = site;
  const areas = locateAreas(repository.top, depth ?? readInstalledDepth(repository.top));
  const [draft, attributes] = await Promise.all([
    InstallDraft.begin(repository, workTreePaths(site)),
    attributesWithDriver(repository, areas),
  ]);
  if (attributes !== (draft.edits.readLatin1(infoFile(repository, 'attributes')) ?? '')) {
    draft.edits.put(infoFile(repository, 'attributes'), attributes, 'the files that the merge driver merges');
  }

  const hooks = new HookWiring(site, draft);
  if (mode === 'shared') hooks.addTeamScripts();
  hooks.addHooks(mode);
  return draft;
}

function teamNotes({ depth }: InstallRecord): string[] {
  const flags = depth === DEFAULT_DEPTH ? '' : ` --depth ${depth}`;
  return [
    `Commit these files. After cloning, a teammate runs once: node ${TEAM_FOLDER}/${DETECTOR} install${flags}`,
    'Committed hooks run whatever the checked-out branch holds. Read the changes to them before you switch to a branch that you do not trust.',
  ];
}

export function homeChange(repository: Repository, action: FileChange['action']): FileChange {
  return {
    action,
    path: `${shownPath(repository, homeOf(repository))}/`,
    purpose: "this clone's copy of ua-drift",
  };
}

export function configChange(repository: Repository): FileChange {
  return {
    action: 'update',
    path: shownPath(repository, path.join(repository.commonDir, 'config')),
    purpose: 'the merge driver, and the command `git ua-drift`',
  };
}

function unmarkedScripts({ teamFiles, standings }: InstallDraft): string[] {
  return [...teamFiles].flatMap(([file, executable]) => {
    const standing = standings.get(file);
    return executable && standing && standing.indexMode !== '100755' ? [standing.name] : [];
  });
}

function extendRecord(
  old: InstallRecord | undefined,
  edits: readonly Edit[],
  { mode, claude, agents = [], depth }: InstallOptions,
): InstallRecord {
  const originals = new Map(old?.originals);
  const folders = new Set(old?.folders);
  for (const { file, bytes } of edits) {
    const current = readPlainFile(file);
    const known = originals.get(file);
    const before = known ? restored(file, current, known) : current;
    originals.set(file, { bytes: before, mode: known?.mode ?? readMode(file), written: digestOf(bytes) });
    for (let folder = path.dirname(file); !fs.existsSync(folder); folder = path.dirname(folder))
      folders.add(folder);
  }
  return {
    claude: claude || old?.claude === true,
    agents: [...new Set([...(old?.agents ?? []), ...agents])],
    shared: mode === 'shared' || old?.shared === true,
    depth: depth ?? old?.depth ?? DEFAULT_DEPTH,
    originals,
    folders: [...folders],
  };
}
