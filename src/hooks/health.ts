import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { version } from '../../package.json';
import type { Area } from '../area/area';
import { DEFAULT_DEPTH } from '../area/find';
import { CLI_MAIN } from '../system/bundle';
import { uniqueBy } from '../system/collections';
import { findRepository, type Repository } from '../system/git/repository';
import { blockIn } from './blocks';
import { ClaudeSettings, NOTICE_EVENTS, type NoticeEvent } from './claude-settings';
import type { Finding } from './finding';
import { HOOK_NAMES, type HookName } from './git-event';
import { canStayPrivate, type Standing, standingsOf } from './git-standing';
import { recordedNode, releaseIn, shipped } from './home';
import { activeFiles, addByHand, callsUs, type HookFile, inspectHook } from './hook-files';
import { OWN_LAUNCHER } from './hook-script';
import * as layout from './layout';
import { type InstallRecord, readRecord } from './record';
import { TEAM_SCRIPTS } from './residue';
import { findSite, shownPath, type Site } from './site';
import { workTreeFiles } from './wiring';

const SHARED = ['--shared'];

/** What the doctor finds about the hooks and the notice. */
export async function examineHooks(root: string, areas: readonly Area[]): Promise<Finding[]> {
  const site = await findSite(root);
  const installation = new Installation(site);
  const standings = await standingsOf(workTreeFiles(site));
  return [
    ...deadPath(site),
    ...installation.faults(standings),
    ...installation.outdatedCopies(),
    ...installation.outOfReach(areas),
  ];
}

/**
 * The first reason why installed hooks do not work, or why no hook at all does. It is cheap. Hooks
 * that were never installed, or that are an older release's, are no problem here.
 */
export async function hooksProblem(root: string): Promise<Finding | undefined> {
  if (!findRepository(root)) return undefined;
  const site = await findSite(root);
  const installation = new Installation(site);
  if (site.dead || !installation.exists) return deadPath(site)[0];
  const faults = installation.faults(await standingsOf(workTreeFiles(site)));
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
      const notice = this.hasTeam ? this.notice() : [];
      return [this.mendable('hooks', 'They are not installed in this clone.', 'Install them.'), ...notice];
    }
    const hooks = this.site.dead ? [] : HOOK_NAMES.flatMap((name) => this.hook(name, standings));
    return [...this.program(), ...hooks, ...this.notice()];
  }

  /** Copies of the program that differ from the running one, unless they are a later release. */
  outdatedCopies(): Finding[] {
    const isOutdated = (folder: string, names: readonly string[]): boolean =>
      (releaseIn(folder) ?? '').localeCompare(version, 'en', { numeric: true }) <= 0 &&
      names.some((name) => {
        const text = layout.textAt(path.join(folder, name));
        return text !== undefined && text !== shipped(name).toString('latin1');
      });
    const home = layout.homeOf(this.repository);
    const scripts = [layout.DETECTOR, layout.LAUNCHER];
    const say = (folder: string): string => `The copy in ${this.shown(folder)} is not the current one.`;
    const team = path.join(this.repository.top, layout.TEAM_FOLDER);
    return [
      ...(isOutdated(home, [layout.CLI, CLI_MAIN, ...scripts])
        ? [this.mendable('program', say(home), 'Update it.')]
        : []),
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
    const teams = TEAM_SCRIPTS.map((name) => layout.teamFile(this.repository, name));
    const usesTeam = this.hasTeam || !isMissing(layout.teamFile(this.repository, layout.LAUNCHER));

    const lost = (files: readonly string[], flags?: readonly string[]): Finding[] =>
      files
        .filter(isMissing)
        .slice(0, 1)
        .map((file) => this.mendable('program', `${this.shown(file)} is missing.`, 'Install again.', flags));
    const findings = [...(usesHome && wired ? lost(own) : []), ...(usesTeam ? lost(teams, SHARED) : [])];
    if (findings.length > 0 || !this.record || recordedNode(this.repository)) return findings;
    const message = 'The Node that the hooks were installed with is gone';
    return [
      which.sync('node', { nothrow: true })
        ? { level: 'note', subject: 'program', message: `${message}, so they use the one on PATH.` }
        : this.mendable('program', `${message}, and there is none on PATH.`, 'Install again.'),
    ];
  }

  private hook(name: HookName, standings: ReadonlyMap<string, Standing>): Finding[] {
    const files = this.hooks.filter((hook) => hook.name === name);
    const hook = files.find(callsUs) ?? files[0];
    if (!hook) return [];
    const shown = this.shown(hook.file);
    if (callsUs(hook)) {
      const teamHook = layout.teamFile(this.repository, name);
      if (hook.call === 'team-hook' && this.hasTeam && !blockIn(layout.textAt(teamHook) ?? '')) {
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

  private notice(): Finding[] {
    const subject = 'notice';
    const { top } = this.repository;
    const tops = process.platform === 'win32' ? [top] : layout.settingsTops(this.repository);
    const files = [
      path.join(top, layout.TEAM_SETTINGS),
      ...tops.map((each) => path.join(each, layout.LOCAL_SETTINGS)),
    ].map((file) => ({ name: this.shown(file), settings: ClaudeSettings.read(file) }));
    const holders = (event: NoticeEvent): string[] => {
      const all = files.flatMap(
        ({ name, settings }) => settings?.notices(event).map((command) => ({ name, command })) ?? [],
      );
      // The launcher keeps this clone's notice silent beside the team's.
      const yields = all.some(({ command }) => command.includes(layout.NOTICE_SCRIPT));
      const speaking = all.filter(({ command }) => !(yields && command.includes(OWN_LAUNCHER)));
      // Claude Code runs identical commands once.
      return uniqueBy(speaking, ({ command }) => command).map(({ name }) => name);
    };
    const [holder] = holders('SessionStart');
    const problem = (message: string, fix: string): Finding[] => [
      { level: 'problem', subject, message, fix },
    ];

    if (holder === undefined) {
      if (!this.record?.claude)
        return [{ level: 'note', subject, message: 'Claude Code gets no notice here.' }];
      const broken = files.find(({ settings }) => !settings);
      if (broken) return problem(`${broken.name} does not parse.`, 'Correct it, then install again.');
      return [this.mendable(subject, 'Claude Code gets no notice in this work tree.', 'Install again.')];
    }
    const doubled = NOTICE_EVENTS.map(holders).find((all) => all.length > 1);
    if (doubled)
      return problem('It is set up twice.', `Remove one of the entries from ${doubled.at(-1) ?? ''}.`);
    const off = files.find(({ settings }) => settings?.disablesHooks);
    if (off)
      return problem(`${off.name} switches off all of Claude Code's hooks.`, 'Remove "disableAllHooks".');
    return [{ level: 'ok', subject, message: holder }];
  }

  /** A problem that `install` mends. */
  private mendable(subject: string, message: string, fix: string, flags: readonly string[] = []): Finding {
    const command = ['install', ...flags, ...(this.record?.claude === false ? ['--no-claude'] : [])];
    return { level: 'problem', subject, message, fix, command };
  }

  private shown(file: string): string {
    return shownPath(this.repository, file);
  }
}

function faultOf({ text, call, disabled }: HookFile): string {
  if (text === undefined) return 'is missing';
  if (disabled) return 'is not executable';
  return call === 'outdated'
    ? 'has lines of ours that are not the current ones'
    : 'does not call Graph Drift';
}
