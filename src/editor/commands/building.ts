import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { type Area, IGNORE_FILE } from '../../area/area';
import { describeTokens } from '../../report/wording';
import { pathArgument } from '../../system/programs/invocation';
import { isObject } from '../../system/json';
import { count } from '../../system/text';
import type { WholeQuote } from '../../worker/quote';
import { describeQuote } from '../../worker/words';
import type { Engine } from '../engine/engine';
import type { Model } from '../models/choice';
import type { Runs } from '../runs/runs';
import type { AreaStatus } from '../state/area-status';
import type { Board } from '../state/board';
import { withoutIcons } from '../words';
import { ask, command, tell, withProgress } from './dialogs';
import type { RunCommands } from './running';
import type { Consent } from './consent';

const MAX_FOLDERS = 3;
const STRUCTURE_ONLY = 'Files, symbols, imports and calls. A later refresh can add the summaries.';

/** Making a folder's first graph. */
export class BuildCommands {
  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly runs: Runs,
    private readonly running: RunCommands,
    private readonly consent: Consent,
  ) {}

  async build(target: unknown): Promise<void> {
    const { board } = this;
    const folder = await folderFor(target, board.layout.folders[0]?.opened);
    if (!folder) return;
    const area = await this.engine.commands.call('areaOfFolder', { folder, folders: board.layout.folders });
    const known = board.get(area.dir);
    if (known && (known.drift.state !== 'unbuilt' || known.report?.advice.step === 'sync'))
      return command('refresh', { dir: area.dir })();
    if (!(await this.running.isIdle(area))) return;
    const { files, cost, folders } = await withProgress(
      'Working out the cost',
      this.engine.commands.call('quoteWhole', { area, request: { build: true } }),
    );
    const label = board.labelOf(area);
    if (files === 0) {
      tell('Information', `${label} holds no file that a graph would cover.`);
      return;
    }
    // A build that broke off may have had its last answer.
    if (!cost) return this.start(area);
    const picked = await vscode.window.showQuickPick(
      [
        {
          label: '$(zap) Structure only',
          description: 'free',
          detail: STRUCTURE_ONLY,
          act: () => this.start(area),
        },
        {
          label: '$(sparkle) With summaries',
          description: `about ${describeTokens(cost.inputTokens)} tokens`,
          detail: 'A model describes the files, and names the layers and the tour.',
          act: () => this.startPaid(area, label),
        },
        {
          label: '$(eye-closed) Leave files out…',
          detail: withoutIcons(describeDearest(folders)),
          act: () => this.openRules(area),
        },
      ],
      { title: `Build a graph of ${label}: ${count(files, 'file')}`, placeHolder: 'What kind of graph?' },
    );
    await picked?.act();
  }

  /** Replaces a graph that cannot be read, nor brought back. */
  async replace({ drift, label }: AreaStatus, why: string): Promise<void> {
    const lines = [drift.reason ?? '', why, 'This spends no tokens.'];
    if (await ask(`Replace the graph of ${label}?`, lines, 'Replace'))
      await this.start(drift.area, undefined, '--full');
  }

  private startPaid(area: Area, label: string): Promise<void> {
    return this.consent.confirm({
      verb: 'Build',
      cwd: area.root,
      offer: async (model, price) => ({
        question: `Build a graph of ${label}?`,
        lines: [describeQuote(await price(area, { build: true }))],
        take: () => this.start(area, model),
      }),
      freeWay: {
        title: 'Build the structure only',
        outcome: `The structure alone is free. ${STRUCTURE_ONLY}`,
        take: () => this.start(area),
      },
    });
  }

  private async start(area: Area, model?: Model, ...flags: string[]): Promise<void> {
    const args = ['build', pathArgument(area.name), model ? '--yes' : '--no-agent', ...flags];
    if (!(await this.running.isIdle(area))) return;
    await this.running.watch(
      area,
      this.runs.start(area, 'Build', args, model),
      command('build', { dir: area.dir }),
    );
  }

  private async openRules(area: Area): Promise<void> {
    await this.engine.commands.call('writeStarterIgnore', area);
    const rules = [area.dataDir, area.dir].map((dir) => path.join(dir, IGNORE_FILE)).find(fs.existsSync);
    if (rules) await vscode.window.showTextDocument(vscode.Uri.file(this.board.toOpened(rules)));
  }
}

function describeDearest(folders: WholeQuote['folders']): string {
  const dearest = folders
    .slice(0, MAX_FOLDERS)
    .map(([name, cost]) => `${name} ${describeTokens(cost.inputTokens)}`);
  return dearest.length > 0 ? `Most tokens: ${dearest.join(' · ')}` : 'Opens the ignore rules.';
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
