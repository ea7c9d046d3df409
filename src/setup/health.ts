import fs from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import { AgentsHealth } from '../agents/settings/health';
import type { Area } from '../area/area';
import { DEFAULT_DEPTH } from '../area/locate';
import { blockIn } from '../hooks/edits/blocks';
import { canStayPrivate, readStandings, type Standing } from '../hooks/edits/standing';
import type { Finding, Mendable } from '../hooks/finding';
import { attributesWithDriver, GitConfig } from '../hooks/git-config';
import { HOOK_NAMES, type HookName } from '../hooks/git-event';
import { listCliFiles, locateOwnCli, readRecordedNode, readRelease, readShipped } from '../hooks/home';
import * as layout from '../hooks/layout';
import { type InstallRecord, readRecord } from '../hooks/record';
import {
  activeFiles,
  addByHand,
  callsUs,
  type HookFile,
  inspectHook,
  readConfigFault,
} from '../hooks/scripts/hook-files';
import { readSite, type Site } from '../hooks/site';
import { CLI_MAIN } from '../system/runtime/bundle';
import { locateRepository, type Repository } from '../system/git/repository';
import { locateProgram } from '../system/platform';
import { readWronglyHidden } from './exclusions';
import { workTreePaths } from './residue';

const SHARED = ['--shared'];

/** What the doctor finds about the hooks, the merge driver and the agents. */
export async function examineHooks(root: string, areas: readonly Area[]): Promise<Finding[]> {
  const site = await readSite(root);
  const installation = new Installation(site);
  const standings = await readStandings(workTreePaths(site));
  return [
    ...deadPath(site),
    ...installation.faults(standings),
    ...(await installation.mergeDriver(areas)),
    ...installation.wronglyHidden(standings),
    ...installation.outdatedCopies(),
    ...installation.outOfReach(areas),
  ];
}

/**
 * The first reason why installed hooks do not work, or why no hook at all does. It is cheap. Hooks
 * that were never installed, or that are an older release's, are no problem here.
 */
export async function hooksProblem(root: string): Promise<Finding | undefined> {
  if (!locateRepository(root)) return undefined;
  const site = await readSite(root);
  const installation = new Installation(site);
  if (site.dead || !installation.exists) return deadPath(site)[0];
  const faults = installation.faults(await readStandings(workTreePaths(site)));
  return faults.find((finding) => finding.level === 'problem');
}

function deadPath({ dead }: Site): Finding[] {
  return dead ? [{ level: 'problem', subject: 'core.hooksPath', ...dead }] : [];
}

class Installation {
  private readonly repository: Repository;
  private readonly record: InstallRecord | undefined;
  private readonly hasTeam: boolean;
  private readonly hooks: HookFile[];

  constructor(private readonly site: Site) {
    this.repository = site.repository;
    this.record = readRecord(site.repository);
    this.hasTeam = layout.hasTeamDetector(site.repository);
    this.hooks = HOOK_NAMES.flatMap((name) =>
      activeFiles(site, name).map((file) => inspectHook(site, name, file, this.hasTeam)),
    );
  }

  get exists(): boolean {
    return this.record !== undefined || this.hooks.some((hook) => blockIn(hook.text ?? ''));
  }

  faults(standings: ReadonlyMap<string, Standing>): Finding[] {
    if (!this.exists && !this.hooks.some(callsUs)) {
      const agents = this.hasTeam ? this.agents() : [];
      return [this.mendable('hooks', 'They are not installed in this clone.', 'Install them.'), ...agents];
    }
    const hooks = this.site.dead ? [] : HOOK_NAMES.flatMap((name) => this.hook(name, standings));
    return [...this.program(), ...hooks, ...this.agents()];
  }

  async mergeDriver(areas: readonly Area[]): Promise<Finding[]> {
    const { repository } = this;
    const subject = 'merge driver';
    const attributes = layout.infoFile(repository, 'attributes');
    const [config, wanted] = await Promise.all([
      GitConfig.read(repository),
      attributesWithDriver(repository, areas),
    ]);
    const [key] = config.outdated;
    if (!this.record) {
      const message = 'This clone has none, so a committed graph can conflict in a merge.';
      return [{ level: 'note', subject, message, fix: 'Install to get one.' }];
    }
    if (key)
      return [this.mendable(subject, `Git's ${key} is missing or not the current one.`, 'Install again.')];
    if (wanted !== (layout.readLatin1(attributes) ?? '')) {
      return [
        this.mendable(subject, `${this.shown(attributes)} does not name the right files.`, 'Install again.'),
      ];
    }
    if (!locateOwnCli(repository)) {
      const message = 'It needs the full CLI, and this clone has none, so a committed graph can conflict.';
      return [{ level: 'note', subject, message, fix: 'Install, which keeps a copy.' }];
    }
    return [{ level: 'ok', subject, message: this.shown(attributes) }];
  }

  wronglyHidden(standings: ReadonlyMap<string, Standing>): Finding[] {
    const message = 'It is hidden from git and holds lines of yours, which a pull could overwrite.';
    return readWronglyHidden(this.repository, standings).map((name) =>
      this.mendable(name, message, 'Install again, which shows it.'),
    );
  }

  /** Copies of the program that differ from the running one, unless they are a later release. */
  outdatedCopies(): Finding[] {
    const isOutdated = (folder: string, names: readonly string[]): boolean =>
      (readRelease(folder) ?? '').localeCompare(version, 'en', { numeric: true }) <= 0 &&
      names.some((name) => {
        const text = layout.readLatin1(path.join(folder, name));
        return text !== undefined && text !== readShipped(name).toString('latin1');
      });
    const home = layout.homeOf(this.repository);
    const scripts = [layout.DETECTOR, layout.LAUNCHER];
    const bundles = listCliFiles().filter((name) => !name.includes('/'));
    const say = (folder: string): string => `The copy in ${this.shown(folder)} is not the current one.`;
    const team = path.join(this.repository.top, layout.TEAM_FOLDER);
    return [
      ...(isOutdated(home, bundles) ? [this.mendable('program', say(home), 'Update it.')] : []),
      ...(this.hasTeam && isOutdated(team, scripts)
        ? [this.mendable('program', say(team), 'Update it.', SHARED)]
        : []),
    ];
  }

  outOfReach(areas: readonly Area[]): Finding[] {
    const levels = ({ name }: Area): number => (name === '.' ? 0 : name.split('/').length);
    const [deepest] = [...areas].sort((a, b) => levels(b) - levels(a));
    if (!deepest || levels(deepest) <= (this.record?.depth ?? DEFAULT_DEPTH)) return [];
    const message = 'It lies deeper than the hooks and the notice look.';
    const flags = ['--depth', String(levels(deepest))];
    return [this.mendable(deepest.name, message, 'Install with a greater depth.', flags)];
  }

  private program(): Finding[] {
    const home = layout.homeOf(this.repository);
    const usesHome = !this.hasTeam || this.hooks.some((hook) => hook.call === 'own-launcher');
    const wired =
      this.record !== undefined || this.hooks.some((hook) => hook.call !== 'by-hand' && callsUs(hook));
    const isMissing = (file: string): boolean => !fs.existsSync(file);
    const own = [layout.LAUNCHER, layout.DETECTOR].map((name) => path.join(home, name));
    if (!isMissing(path.join(home, 'package.json')))
      own.push(...[layout.CLI, CLI_MAIN].map((name) => path.join(home, name)));
    const teams = layout.TEAM_SCRIPTS.map((name) => layout.teamFile(this.repository, name));
    const usesTeam = this.hasTeam || !isMissing(layout.teamFile(this.repository, layout.LAUNCHER));

    const lost = (files: readonly string[], flags?: readonly string[]): Finding[] =>
      files
        .filter(isMissing)
        .slice(0, 1)
        .map((file) => this.mendable('program', `${this.shown(file)} is missing.`, 'Install again.', flags));
    const findings = [...(usesHome && wired ? lost(own) : []), ...(usesTeam ? lost(teams, SHARED) : [])];
    if (findings.length > 0 || !this.record || readRecordedNode(this.repository)) return findings;
    const message = 'The Node that the hooks were installed with is gone';
    return [
      locateProgram('node')
        ? { level: 'note', subject: 'program', message: `${message}, so they use the one on PATH.` }
        : this.mendable('program', `${message}, and there is none on PATH.`, 'Install again.'),
    ];
  }

  private hook(name: HookName, standings: ReadonlyMap<string, Standing>): Finding[] {
    const files = this.hooks.filter((hook) => hook.name === name);
    const hook = files.find(callsUs) ?? files.at(-1);
    if (!hook) return [];
    const shown = this.shown(hook.file);
    const fault = readConfigFault(this.site, hook);
    if (fault) return [{ level: 'problem', subject: name, ...fault }];
    if (callsUs(hook)) {
      const teamHook = layout.teamFile(this.repository, name);
      if (hook.call === 'team-hook' && this.hasTeam && !blockIn(layout.readLatin1(teamHook) ?? '')) {
        return [
          this.mendable(name, `${this.shown(teamHook)} does not call Graph Drift.`, 'Install again.', SHARED),
        ];
      }
      return [{ level: 'ok', subject: name, message: shown }];
    }

    const isTeams = files.length === 1 && !canStayPrivate(standings.get(hook.file));
    const manual =
      hook.obstacle ??
      (isTeams && !blockIn(hook.text ?? '') ? addByHand(this.site, hook, 'is tracked') : undefined);
    if (manual) {
      const fix = [manual.message, ...manual.lines].join('\n');
      return [{ level: 'problem', subject: name, message: `${shown} does not call Graph Drift.`, fix }];
    }
    return [this.mendable(name, `${shown} ${faultOf(hook)}.`, 'Install again.', isTeams ? SHARED : [])];
  }

  private agents(): Finding[] {
    return new AgentsHealth(this.repository, this.record, this.mendable).examine();
  }

  private readonly mendable: Mendable = (subject, message, fix, flags = []) => {
    const command = ['install', ...flags, ...(this.record?.claude === false ? ['--no-claude'] : [])];
    return { level: 'problem', subject, message, fix, command };
  };

  private shown(file: string): string {
    return layout.shownPath(this.repository, file);
  }
}

function faultOf({ text, call, disabled }: HookFile): string {
  if (text === undefined) return 'is missing';
  if (disabled) return 'is not executable';
  return call === 'outdated'
    ? 'has lines of ours that are not the current ones'
    : 'does not call Graph Drift';
}
