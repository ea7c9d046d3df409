import fs from 'node:fs';
import path from 'node:path';
import { folderBelow, statOf } from '../system/files';
import { blockIn, withBlock, withoutBlock } from './blocks';
import { ClaudeSettings, noticeEntry, type NoticeEvent } from './claude-settings';
import { HOOK_NAMES, type HookName } from './git-event';
import { canStayPrivate, type Standing, standingsOf } from './git-standing';
import { activeFiles, addByHand, callsUs, type HookFile, inspectHook, type ManualStep } from './hook-files';
import { type Callee, foreignLines, withCall } from './hook-script';
import { shipped } from './home';
import * as layout from './layout';
import { Edits } from './plan';
import { TEAM_SCRIPTS } from './residue';
import { shownPath, type Site } from './site';

const NOTICE_SCRIPT_TEXT = `#!/bin/sh
# Graph Drift (ua-drift): tells Claude Code which knowledge graphs are out of date.
exec sh "$(dirname "$0")/${layout.LAUNCHER}" notice "$@"
`;

/** Works out the edits of an install outside our own folder. It writes nothing. */
export class Wiring {
  readonly edits = new Edits();
  readonly manual: ManualStep[] = [];
  readonly notes = new Set<string>();
  /** Someone else's scripts that ours replace. */
  readonly replaces: string[] = [];
  /** The files that the team is to commit, with whether each must be executable. */
  readonly teamFiles = new Map<string, boolean>();
  private readonly hidden = new Set<string>();

  private constructor(
    private readonly site: Site,
    readonly standings: ReadonlyMap<string, Standing>,
  ) {}

  static async begin(site: Site): Promise<Wiring> {
    return new Wiring(site, await standingsOf(workTreeFiles(site)));
  }

  /** The detector, its launcher, and a script for each hook, in the team's folder. */
  addTeamScripts(): void {
    const { repository } = this.site;
    folderBelow(repository.top, layout.TEAM_FOLDER);
    for (const name of TEAM_SCRIPTS) {
      const file = layout.teamFile(repository, name);
      const old = layout.textAt(file);
      if (old !== undefined && !layout.isOurScript(old)) this.replaces.push(shownPath(repository, file));
      const content = name === layout.NOTICE_SCRIPT ? NOTICE_SCRIPT_TEXT : shipped(name);
      this.edits.putExecutable(file, content, "the team's copy");
      this.teamFiles.set(file, true);
    }
    for (const name of HOOK_NAMES) {
      const hook = inspectHook(this.site, name, layout.teamFile(repository, name), true);
      if (!hook.obstacle && hook.call !== 'by-hand') this.share(hook, 'team-launcher');
    }
  }

  /** Has each hook that git runs call the team's scripts, or else this clone's copy. */
  addHooks(mode: 'local' | 'shared' | 'teammate'): void {
    const { site } = this;
    if (site.dead && !site.husky) return;
    const teamIsOurs = mode === 'shared' || layout.hasTeamDetector(site.repository);
    for (const name of HOOK_NAMES) {
      const files = activeFiles(site, name);
      if (files.some((file) => this.teamFiles.has(realPath(file)))) continue;
      const inspect = (file: string): HookFile => inspectHook(site, name, file, teamIsOurs);
      const [hook, generated] = [inspect(files[0]), files[1] === undefined ? undefined : inspect(files[1])];
      const callee = mode === 'local' ? 'own-launcher' : this.teamCallee(name);
      const settled = mode !== 'shared' || hook.call === 'by-hand' || hook.obstacle !== undefined;

      if (callsUs(hook) && settled) this.unwire(generated);
      else if (hook.obstacle) this.manual.push(hook.obstacle);
      else if (mode === 'shared' && site.place === 'work-tree') this.share(hook, callee).unwire(generated);
      else if (canStayPrivate(this.standings.get(hook.file))) this.wire(hook, callee).unwire(generated);
      else if (generated?.text !== undefined && canStayPrivate(this.standings.get(generated.file))) {
        this.wire(generated, callee);
        this.notes.add(
          `${this.shown(hook.file)} is tracked, so the call is in ${this.shown(generated.file)}, which husky ` +
            'writes anew on `npm install`. Install again after that, or install for the team.',
        );
      } else this.manual.push(addByHand(site, hook, 'is under version control, and stays as it is'));
    }
  }

  /** One notice for each event, whichever of the two settings files holds it. */
  addNotices(top: string, events: readonly NoticeEvent[], owner: 'clone' | 'team'): void {
    const [teamFile, localFile] = [
      path.join(top, layout.TEAM_SETTINGS),
      path.join(top, layout.LOCAL_SETTINGS),
    ];
    const [file, otherFile] = owner === 'team' ? [teamFile, localFile] : [localFile, teamFile];
    const [old, oldOther] = [ClaudeSettings.read(file), ClaudeSettings.read(otherFile)];
    const wanted = events.filter(
      (event) => !old?.notices(event).length && (owner === 'team' || !oldOther?.notices(event).length),
    );
    if (owner === 'clone' && events.some((event) => oldOther?.notices(event).length)) {
      this.notes.add(`${this.shown(teamFile)} has the team's notice, so this clone gets no second one.`);
    }

    const isPrivate = canStayPrivate(this.standings.get(localFile));
    if (!old || !this.isPlain(file) || (owner === 'clone' && !isPrivate)) {
      if (wanted.length === 0) return;
      const why = !old
        ? 'does not parse as settings'
        : this.isPlain(file)
          ? 'is under version control'
          : 'is behind a link';
      const hooks = Object.fromEntries(wanted.map((event) => [event, [noticeEntry(event, owner)]]));
      const message = `${this.shown(file)} ${why}, and stays as it is. Add this to it:`;
      this.manual.push({ message, lines: JSON.stringify({ hooks }, null, 2).split('\n') });
      return;
    }
    if (wanted.length > 0) {
      const added = wanted.reduce(
        (settings, event) => settings.withEntry(event, noticeEntry(event, owner)),
        old,
      );
      this.edits.put(file, added.bytes, "the agent's notice");
      if (owner === 'clone') this.hidden.add(file);
    }
    if (owner === 'team') {
      this.teamFiles.set(file, false);
      const rest =
        oldOther && events.reduce((left, event) => left.without(event, left.notices(event)), oldOther);
      if (rest !== oldOther && this.isPlain(otherFile))
        this.edits.put(otherFile, rest?.bytes, "the team's notice takes over");
    }
  }

  /** Hides this clone's own files from git, and shows those that have become the team's. Call it last. */
  updateExclusions(): void {
    const file = layout.excludeFile(this.site.repository);
    const text = layout.textAt(file) ?? '';
    const rulesFor = (files: Iterable<string>): string[] =>
      [...files].flatMap((each) => this.standings.get(each)?.name ?? []).map(literalRule);
    const visible = [...this.hidden].filter((each) => this.standings.get(each)?.ignoredBy === undefined);
    const shared = rulesFor(this.teamFiles.keys());
    const old = blockIn(text) ?? [];
    const rules = [...new Set([...old, ...rulesFor(visible)])].filter((rule) => !shared.includes(rule));
    if (rules.join() !== old.join()) {
      const updated = rules.length > 0 ? withBlock(text, rules) : withoutBlock(text);
      this.edits.put(file, updated, "keeps this clone's own files out of git status");
    }
    for (const teamFile of this.teamFiles.keys()) {
      const standing = this.standings.get(teamFile);
      if (standing?.ignoredBy !== undefined && !old.includes(literalRule(standing.name))) {
        this.notes.add(`${standing.ignoredBy} ignores ${standing.name}. Add it with \`git add --force\`.`);
      }
    }
  }

  /** Calling a hook of the team's that has lines of its own would switch those on, or run them twice. */
  private teamCallee(name: HookName): Callee {
    const file = layout.teamFile(this.site.repository, name);
    const text = layout.textAt(file) ?? '';
    const isOurs = this.teamFiles.has(file) || blockIn(text) !== undefined;
    return isOurs && foreignLines(text).length === 0 ? 'team-hook' : 'team-launcher';
  }

  private wire(hook: HookFile, callee: Callee): this {
    this.write(hook, callee);
    if (hook.text === undefined) this.hidden.add(hook.file);
    return this;
  }

  private share(hook: HookFile, callee: Callee): this {
    this.write(hook, callee);
    const folder = path.dirname(hook.file);
    this.teamFiles.set(hook.file, folder !== this.site.husky);

    const attributes = path.join(folder, '.gitattributes');
    const scripts = hook.file === layout.teamFile(this.site.repository, hook.name) ? TEAM_SCRIPTS : [];
    const rules = ['.gitattributes', ...HOOK_NAMES, ...scripts].map((name) => `/${name} text eol=lf`);
    const old = layout.textAt(attributes) ?? '';
    if (blockIn(old)?.join() !== rules.join()) {
      this.edits.put(attributes, withBlock(old, rules), 'LF line ends, also on Windows');
    }
    this.teamFiles.set(attributes, false);
    return this;
  }

  private write({ name, file, text, call, disabled }: HookFile, callee: Callee): void {
    if (call === callee && !disabled) return;
    const content = withCall(text, callee, name);
    if (text === undefined || disabled) this.edits.putExecutable(file, content, 'git hook');
    else
      this.edits.put(file, content, foreignLines(text).length > 0 ? 'git hook; its lines stay' : 'git hook');
  }

  /** Takes our call out of husky's generated hook, once the user's own hook has it. */
  private unwire(generated: HookFile | undefined): void {
    if (generated?.text === undefined || !blockIn(generated.text)) return;
    this.edits.put(generated.file, withoutBlock(generated.text), 'the call has moved');
  }

  private isPlain(file: string): boolean {
    return this.standings.has(file) && statOf(file)?.isFile() !== false;
  }

  private shown(file: string): string {
    return shownPath(this.site.repository, file);
  }
}

/** Every path of a work tree that an install may write. */
export function workTreeFiles(site: Site): string[] {
  const { repository, husky, folder, place } = site;
  const inTeamFolder = [...TEAM_SCRIPTS, ...HOOK_NAMES, '.gitattributes'];
  const active = [
    ...HOOK_NAMES.flatMap((name) => activeFiles(site, name)),
    path.join(husky ?? folder, '.gitattributes'),
  ];
  return [
    ...inTeamFolder.map((name) => layout.teamFile(repository, name)),
    path.join(repository.top, layout.TEAM_SETTINGS),
    ...layout.settingsTops(repository).map((top) => path.join(top, layout.LOCAL_SETTINGS)),
    ...(place === 'work-tree' ? active : []),
  ].filter((file) => !passesLink(file));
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

function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}

/** A line of `info/exclude` for exactly this path, in the Latin-1 form that the file is edited in. */
function literalRule(name: string): string {
  return Buffer.from(`/${name.replace(/[\\*?[]/g, '\\$&')}`).toString('latin1');
}
