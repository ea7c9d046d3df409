import * as vscode from 'vscode';
import { DEFAULT_DEPTH } from '../../area/locate';
import type { InstallOptions } from '../../setup/install';
import type { HooksPlan } from '../../hooks/plan';
import { isObject } from '../../system/json';
import { count, printable, sentenceList } from '../../system/text';
import type { Engine } from '../engine/engine';
import type { HookHealth } from '../hook-health';
import { readSettings } from '../settings';
import type { Board } from '../state/board';
import { capitalized } from '../../worker/words';
import { withoutIcons } from '../words';
import { ask, command, tell, withProgress } from './dialogs';

const INSTALLS: readonly (vscode.QuickPickItem & InstallOptions)[] = [
  {
    label: 'For this clone',
    detail: 'Git hooks, and a notice when Claude Code starts. No tracked file is edited.',
    mode: 'local',
    claude: true,
  },
  { label: 'For this clone, without the notice', detail: 'Git hooks alone.', mode: 'local', claude: false },
  {
    label: 'For the team',
    detail: 'Also writes scripts and Claude Code settings for you to commit.',
    mode: 'shared',
    claude: true,
  },
];

/** Installing and removing the git hooks, and the doctor. */
export class HookCommands {
  /** @param output Holds what is too long for a notification, or has to be copied. */
  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly health: HookHealth,
    private readonly output: () => vscode.OutputChannel,
  ) {}

  async install(target: unknown): Promise<void> {
    const root = await this.rootFor(target);
    const picked =
      root &&
      (await vscode.window.showQuickPick(INSTALLS, { title: 'Install git hooks', placeHolder: 'For whom?' }));
    if (!root || !picked) return;
    const depth = this.depthIn(root);
    const options = { mode: picked.mode, claude: picked.claude, ...(depth > DEFAULT_DEPTH && { depth }) };
    const plan = await this.engine.commands.call('planInstall', { root, options });
    if (plan.changes.length === 0) return this.conclude(plan, 'Installing has nothing to change.');
    if (!(await ask(`Install the hooks in ${this.board.nameRoot(root)}?`, previewOf(plan), 'Install')))
      return;
    const done = await this.engine.commands.call('install', {
      root,
      options: { ...options, replace: plan.replaces.length > 0 },
    });
    void vscode.commands.executeCommand('setContext', 'uaDrift.hooksInstalled', true);
    const whole = done.manual.length === 0 && done.blocker === undefined;
    await this.conclude(done, whole ? 'The hooks are installed.' : 'The hooks are installed in part.');
  }

  async uninstall(target: unknown): Promise<void> {
    const root = await this.rootFor(target);
    if (!root) return;
    const plan = await this.engine.commands.call('planUninstall', root);
    if (plan.changes.length === 0) return this.conclude(plan, 'No hooks are installed from this clone.');
    if (!(await ask(`Remove the hooks from ${this.board.nameRoot(root)}?`, previewOf(plan), 'Remove')))
      return;
    await this.conclude(await this.engine.commands.call('uninstall', root), 'The hooks are removed.');
  }

  async doctor(target: unknown): Promise<void> {
    const root = await this.rootFor(target);
    if (!root) return;
    const depth = this.depthIn(root);
    const { findings, lines } = await withProgress(
      'Examining',
      this.engine.commands.call('diagnose', { root, depth }),
    );
    await this.health.check();
    this.print([`Doctor's findings in ${printable(root)}`, '', ...lines]);
    this.output().show(true);
    const problems = findings.filter((finding) => finding.level === 'problem');
    if (problems.length === 0) {
      tell('Information', 'The doctor found no problem.');
    } else {
      const reinstall = problems.some((problem) => problem.command?.[0] === 'install');
      const actions = reinstall ? { 'Install git hooks': command('installHooks', { dir: root }) } : {};
      tell(
        'Warning',
        `The doctor found ${count(problems.length, 'problem')}. The output says what to do.`,
        actions,
      );
    }
  }

  private async conclude({ manual, notes, blocker }: HooksPlan, outcome: string): Promise<void> {
    await this.health.check();
    const steps = manual.flatMap(({ message, lines }) => [
      printable(message),
      ...lines.map((line) => `    ${line}`),
      '',
    ]);
    // Written in any case, so that the doctor's findings from before do not stay in view.
    this.print([outcome, '', ...steps, ...notes.map(printable)]);
    if (steps.length + notes.length > 0) this.output().show(true);
    const next = blocker ?? (steps.length > 0 ? 'The output has the lines that you need to add.' : undefined);
    tell(next ? 'Warning' : 'Information', next ? `${outcome} ${next}` : outcome);
  }

  private print(lines: readonly string[]): void {
    this.output().replace(`${lines.join('\n')}\n`);
  }

  /** How deep the hooks must look to find every area that this window shows. */
  private depthIn(root: string): number {
    const own = this.board.layout.areas.filter((area) => area.root === root && area.name !== '.');
    return Math.max(readSettings().depth, ...own.map(({ name }) => name.split('/').length));
  }

  private async rootFor(target: unknown): Promise<string | undefined> {
    const tops = this.health.repositories.map((repository) => repository.top);
    if (isObject(target) && typeof target.dir === 'string' && tops.includes(target.dir)) return target.dir;
    const roots =
      tops.length > 0 ? tops : [...new Set(this.board.layout.folders.map((folder) => folder.root))];
    if (roots.length === 0) tell('Information', 'Open a folder first.');
    if (roots.length <= 1) return roots[0];
    const items = roots.map((root) => ({
      root,
      label: withoutIcons(this.board.nameRoot(root)),
      description: withoutIcons(root),
    }));
    return (await vscode.window.showQuickPick(items, { placeHolder: 'In which repository?' }))?.root;
  }
}

function previewOf({ changes, replaces, manual, blocker }: HooksPlan): string[] {
  return [
    ...changes.map(({ action, path: file }) => `${capitalized(action)} ${file}`),
    ...(replaces.length > 0 ? ['', `This replaces the team's own ${sentenceList(replaces)}.`] : []),
    ...manual.flatMap(({ message }) => ['', message]),
    ...(blocker ? ['', blocker] : []),
  ];
}
