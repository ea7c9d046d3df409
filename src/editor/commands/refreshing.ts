import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { type Area, IGNORE_FILE } from '../../area/area';
import type { AreaReport } from '../../report/types';
import { changesToShow, describeCost, describeTokens, describeVerdict } from '../../report/wording';
import { messageOf } from '../../system/errors';
import { pathArgument } from '../../system/invocation';
import { isObject } from '../../system/json';
import { count } from '../../system/text';
import type { AgentRuns } from '../agent-runs';
import type { Engine } from '../engine/engine';
import type { Way, WayId } from '../../worker/ways';
import { openSetting, readSettings } from '../settings';
import type { Monitor } from '../state/monitor';
import { describeState } from '../../worker/words';
import { withoutIcons } from '../words';
import { ask, tell, withProgress } from './dialogs';
import type { MendingCommands } from './mending';
import { areaFor } from './targets';

const ICONS: Record<WayId, string> = {
  repair: 'wrench',
  undo: 'discard',
  sync: 'zap',
  agent: 'sparkle',
  plugin: 'terminal',
  pluginFull: 'tools',
  agentFull: 'tools',
};

const MAX_FOLDERS = 8;

/** The agent that a run will start. */
interface Agent {
  /** What names it to the CLI. */
  readonly flags: readonly string[];
  readonly warning: string;
}

/** Refreshing and building a graph. Nothing that spends tokens starts before the user has said yes. */
export class RefreshingCommands {
  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
    private readonly runs: AgentRuns,
    private readonly mending: MendingCommands,
  ) {}

  async refresh(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Refresh the graph of which area?',
      fits: () => true,
      otherwise: 'There is no area here. "Build area graph" makes one.',
    });
    if (!status) return;
    const { area, state } = status.drift;
    if (state === 'unbuilt') return this.build({ dir: area.dir });
    this.runs.assertIdle(area);
    const { report, ways } = await withProgress(
      'Working out the cost',
      this.engine.commands.call('waysToRefresh', { area, scanner: readSettings().scanner }),
    );
    const way = await pickWay(`${status.label}: ${describeState(report)}`, ways);
    if (!way) return;
    if (way.id === 'sync') return this.mending.sync(status);
    if (way.id === 'repair' || way.id === 'undo') return this.mending[way.id]({ dir: area.dir });

    const kind = way.id === 'plugin' || way.id === 'pluginFull' ? 'plugin' : 'agent';
    const full = way.id === 'pluginFull' || way.id === 'agentFull';
    const agent = await this.agentFor(area, kind, full);
    if (!agent) return;
    const verb = full ? 'Rebuild' : 'Refresh';
    const lines = [...confirmationOf(report, way, full), '', agent.warning];
    if (!(await ask(`${verb} the graph of ${status.label}?`, lines, verb))) return;
    const flags = ['--with', kind, ...(full ? ['--full'] : []), ...agent.flags, '--yes'];
    await this.runs.start(area, verb, ['refresh', pathArgument(area.name), ...flags]);
  }

  async build(target: unknown): Promise<void> {
    const { board } = this.monitor;
    const folder = await folderFor(target, board.layout.folders[0]?.opened);
    if (!folder) return;
    const area = await this.engine.commands.call('areaOfFolder', { folder, folders: board.layout.folders });
    if ((board.get(area.dir)?.drift.state ?? 'unbuilt') !== 'unbuilt') return this.refresh({ dir: area.dir });
    this.runs.assertIdle(area);
    const { cost, folders } = await withProgress(
      'Working out the cost',
      this.engine.commands.call('buildCost', area),
    );
    const label = board.labelOf(area);
    if (cost.files === 0) {
      tell('Information', `${label} holds no file that a graph would cover.`);
      return;
    }
    const picked = await vscode.window.showQuickPick(
      [
        {
          label: '$(zap) Structure only',
          description: 'free',
          detail: 'Files, symbols and imports. A later refresh can add the summaries.',
          paid: false,
        },
        {
          label: '$(sparkle) With summaries',
          description: `about ${describeTokens(cost.inputTokens)} tokens`,
          detail: 'Your agent reads every file, and names the layers and the tour.',
          paid: true,
        },
      ],
      {
        title: `Build a graph of ${label}: ${count(cost.files, 'file')}`,
        placeHolder: 'What kind of graph?',
      },
    );
    if (!picked) return;
    const start = (flags: readonly string[]): Promise<void> =>
      this.runs.start(area, 'Build', ['build', pathArgument(area.name), ...flags, '--yes']);
    if (!picked.paid) return start(['--no-agent']);
    const agent = await this.agentFor(area, 'agent', false);
    if (!agent) return;
    const byFolder = folders
      .slice(0, MAX_FOLDERS)
      .map(
        ([name, own]) =>
          `${name}: ${count(own.files, 'file')}, about ${describeTokens(own.inputTokens)} tokens`,
      );
    const lines = [`Cost: ${describeCost(cost)}.`, ...byFolder, '', agent.warning];
    const answer = await ask(`Build a graph of ${label}?`, lines, 'Build', 'Leave files out…');
    if (answer === 'Leave files out…') {
      await this.engine.commands.call('writeStarterIgnore', area);
      const rules = [area.dataDir, area.dir].map((dir) => path.join(dir, IGNORE_FILE)).find(fs.existsSync);
      if (rules) await vscode.window.showTextDocument(vscode.Uri.file(board.toOpened(rules)));
    }
    if (answer === 'Build') await start(agent.flags);
  }

  /** The user's agent. Undefined, after saying so, if it cannot be started. */
  private async agentFor(area: Area, kind: 'plugin' | 'agent', full: boolean): Promise<Agent | undefined> {
    const setting = `${kind}Command` as const;
    const command = readSettings()[setting];
    try {
      const { program } = await this.engine.commands.call('findAgent', { kind, command, cwd: area.root });
      return {
        flags: command ? [`--command=${command}`] : [],
        warning: `This starts your agent (${path.basename(program)}) in a terminal, and spends model tokens.`,
      };
    } catch (error) {
      const prompt = await this.engine.commands.call('pluginPrompt', { area, full });
      const message = messageOf(error).replace('with --command', `in the setting uaDrift.${setting}`);
      tell('Error', `${message} Or give this prompt to an agent that has Understand-Anything: ${prompt}`, {
        'Copy prompt': () => vscode.env.clipboard.writeText(prompt),
        'Open setting': () => openSetting(setting),
      });
      return undefined;
    }
  }
}

function pickWay(title: string, ways: readonly Way[]): Promise<Way | undefined> {
  const items = ways.map((way) => {
    const cost = describeSpending(way);
    return {
      way,
      label: way.title,
      iconPath: new vscode.ThemeIcon(ICONS[way.id]),
      description: way.recommended ? `${cost} · recommended` : cost,
      detail: withoutIcons(way.outcome),
    };
  });
  // Only a quick pick of our own can start on the recommended way, wherever its cost puts it.
  const pick = vscode.window.createQuickPick<(typeof items)[number]>();
  Object.assign(pick, { title, placeholder: 'How should it be refreshed?', items });
  const recommended = items.filter(({ way }) => way.recommended);
  if (recommended.length > 0) pick.activeItems = recommended;
  return new Promise<Way | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.way));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}

function describeSpending({ id, cost }: Way): string {
  if (id === 'repair' || id === 'undo' || id === 'sync') return 'free';
  return cost.files === 0 ? 'spends tokens' : `about ${describeTokens(cost.inputTokens)} tokens`;
}

function confirmationOf(report: AreaReport, way: Way, full: boolean): string[] {
  const { changes, state, update } = report;
  const drift = [
    `${count(changesToShow(changes).length, 'file')} changed since the graph was built: ${describeState(report)}.`,
    `Verdict: ${describeVerdict(report)} (${update.afterSync.reason}).`,
  ];
  return [
    ...(state === 'stale' ? drift : []),
    ...(way.cost.files > 0 ? [`Cost: ${describeCost(way.cost)}.`] : []),
    way.outcome,
    ...(update.afterSync.action === 'FULL_UPDATE' && !full
      ? ['With this much change, "Rebuild" (--full) is recommended.']
      : []),
  ];
}

/** The folder of a row or of the Explorer's menu. Otherwise the user picks one. */
async function folderFor(target: unknown, start: string | undefined): Promise<string | undefined> {
  if (target instanceof vscode.Uri) return target.fsPath;
  if (isObject(target) && typeof target.dir === 'string') return target.dir;
  if (!start) {
    tell('Information', 'Open a folder first.');
    return undefined;
  }
  const picked = await vscode.window.showOpenDialog({
    title: 'Build a graph of which folder?',
    openLabel: 'Choose',
    defaultUri: vscode.Uri.file(start),
    canSelectFolders: true,
    canSelectFiles: false,
  });
  return picked?.[0]?.fsPath;
}
