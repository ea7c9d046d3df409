import fs from 'node:fs';
import path from 'node:path';
import { folderBelow } from '../../system/files';
import { blockIn, withBlock, withoutBlock } from '../edits/blocks';
import type { InstallDraft } from '../edits/draft';
import { HOOK_NAMES, type HookName } from '../git-event';
import { readShipped } from '../home';
import * as layout from '../layout';
import type { Site } from '../site';
import { activeFiles, addByHand, callsUs, type HookFile, inspectHook } from './hook-files';
import { type Callee, foreignLines, isBlank, shebangFor, withCall } from './hook-script';

const NOTICE_SCRIPT_TEXT = `#!/bin/sh
# Graph Drift (ua-drift): tells Claude Code which knowledge graphs are out of date.
exec sh "$(dirname "$0")/${layout.LAUNCHER}" notice "$@"
`;

/**
 * - `local`: for this clone alone.
 * - `shared`: also write the scripts and settings that the team commits.
 * - `teammate`: connect this clone to scripts that the team has committed.
 */
export type InstallMode = 'local' | 'shared' | 'teammate';

/** Adds the git hooks to an install. */
export class HookWiring {
  constructor(
    private readonly site: Site,
    private readonly draft: InstallDraft,
  ) {}

  /** The detector, its launcher, and a script for each hook, in the team's folder. */
  addTeamScripts(): void {
    const { draft } = this;
    folderBelow(draft.repository.top, layout.TEAM_FOLDER);
    for (const name of layout.TEAM_SCRIPTS) {
      const file = layout.teamFile(draft.repository, name);
      const old = layout.readLatin1(file);
      if (old !== undefined && !layout.isOurScript(old)) draft.replaces.push(draft.shown(file));
      const content = name === layout.NOTICE_SCRIPT ? NOTICE_SCRIPT_TEXT : readShipped(name);
      draft.edits.putExecutable(file, content, "the team's copy");
      draft.teamFiles.set(file, true);
    }
    for (const name of HOOK_NAMES) {
      const hook = inspectHook(this.site, name, layout.teamFile(draft.repository, name), true);
      if (!hook.obstacle && hook.call !== 'by-hand') this.share(hook, 'team-launcher');
    }
  }

  /** Has each hook that git runs call the team's scripts, or else this clone's copy. */
  addHooks(mode: InstallMode): void {
    const { site, draft } = this;
    if (site.dead && !(site.husky && mode === 'shared')) return;
    const teamIsOurs = mode === 'shared' || layout.hasTeamDetector(site.repository);
    for (const name of HOOK_NAMES) {
      const files = activeFiles(site, name);
      if (files.some((file) => draft.teamFiles.has(realPath(file)))) continue;
      const inspect = (file: string): HookFile => inspectHook(site, name, file, teamIsOurs);
      const [hook, generated] = [inspect(files[0]), files[1] === undefined ? undefined : inspect(files[1])];
      const callee = mode === 'local' ? 'own-launcher' : this.teamCallee(name);
      const shares = mode === 'shared' && site.place === 'work-tree';
      const isDone = callsUs(hook) && (mode !== 'shared' || hook.call === 'by-hand' || hook.obstacle);
      const isHidden = draft.standings.get(hook.file)?.ignoredBy !== undefined;

      if (generated && !shares && !generated.obstacle && draft.canStayPrivate(generated.file)) {
        // A hook of husky's that git does not see could never be committed, and a pull would overwrite it.
        if (isHidden) this.unwire(hook);
        if (callsUs(hook) && !(isHidden && hook.call !== 'by-hand')) this.unwire(generated);
        else this.wireGenerated(generated, callee);
      } else if (isDone) {
        this.unwire(generated);
      } else if (hook.obstacle) {
        draft.manual.push(hook.obstacle);
      } else if (shares) {
        this.share(hook, callee);
        this.unwire(generated);
      } else if (draft.canStayPrivate(hook.file)) {
        this.wire(hook, callee);
      } else {
        draft.manual.push(addByHand(site, hook, 'is under version control, and stays as it is'));
      }
    }
  }

  /** Calling a hook of the team's that has lines of its own would switch those on, or run them twice. */
  private teamCallee(name: HookName): Callee {
    const file = layout.teamFile(this.site.repository, name);
    const text = layout.readLatin1(file) ?? '';
    const isOurs = this.draft.teamFiles.has(file) || blockIn(text) !== undefined;
    return isOurs && foreignLines(text).length === 0 ? 'team-hook' : 'team-launcher';
  }

  private wireGenerated(hook: HookFile, callee: Callee): void {
    this.wire(hook, callee);
    this.draft.notes.add(
      `The calls are in ${this.draft.shown(this.site.folder)}, which husky writes anew on \`npm install\`. ` +
        'Install again after that, or install for the team.',
    );
  }

  private share(hook: HookFile, callee: Callee): void {
    const { edits, teamFiles, repository } = this.draft;
    this.wire(hook, callee);
    const folder = path.dirname(hook.file);
    teamFiles.set(hook.file, folder !== this.site.husky);

    const attributes = path.join(folder, '.gitattributes');
    const scripts = hook.file === layout.teamFile(repository, hook.name) ? layout.TEAM_SCRIPTS : [];
    const rules = ['.gitattributes', ...HOOK_NAMES, ...scripts].map((name) => `/${name} text eol=lf`);
    const old = layout.readLatin1(attributes) ?? '';
    if (blockIn(old)?.join() !== rules.join()) {
      edits.put(attributes, withBlock(old, rules), 'LF line ends, also on Windows');
    }
    teamFiles.set(attributes, false);
  }

  private wire({ name, file, text, call, disabled }: HookFile, callee: Callee): void {
    if (call === callee && !disabled) return;
    const { edits } = this.draft;
    const content = withCall(text ?? shebangFor(file), callee, name);
    if (text === undefined || disabled) edits.putExecutable(file, content, 'git hook');
    else edits.put(file, content, foreignLines(text).length > 0 ? 'git hook; its lines stay' : 'git hook');
  }

  /** Takes our call out of one of husky's two hooks, once the other has it. */
  private unwire(hook: HookFile | undefined): void {
    if (hook?.text === undefined || !blockIn(hook.text)) return;
    const rest = withoutBlock(hook.text);
    this.draft.edits.put(hook.file, isBlank(rest) ? undefined : rest, 'the call has moved');
  }
}

/** Every path of a work tree that the git hooks may take. */
export function hookPaths(site: Site): string[] {
  const { repository, husky, folder, place } = site;
  const inTeamFolder = [...layout.TEAM_SCRIPTS, ...HOOK_NAMES, '.gitattributes'];
  const active = [
    ...HOOK_NAMES.flatMap((name) => activeFiles(site, name)),
    path.join(husky ?? folder, '.gitattributes'),
  ];
  return [
    ...inTeamFolder.map((name) => layout.teamFile(repository, name)),
    ...(place === 'work-tree' ? active : []),
  ];
}

function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}
