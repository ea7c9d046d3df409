import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { type Area, IGNORE_FILE } from '../../area/area';
import { describeCost, describeTokens } from '../../report/wording';
import { pathArgument } from '../../system/invocation';
import { isObject } from '../../system/json';
import { count } from '../../system/text';
import type { Engine } from '../engine/engine';
import type { Model } from '../models/choice';
import type { Runs } from '../runs/runs';
import type { Board } from '../state/board';
import { command, tell, withProgress } from './dialogs';
import type { RunCommands } from './running';
import type { Spending } from './spending';

const MAX_FOLDERS = 8;
const STRUCTURE_ONLY = 'Files, symbols, imports and calls. A later refresh can add the summaries.';

/** Making a folder's first graph. */
export class BuildCommands {
  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly runs: Runs,
    private readonly running: RunCommands,
    private readonly spending: Spending,
  ) {}

  async build(target: unknown): Promise<void> {
    const { board } = this;
    const folder = await folderFor(target, board.layout.folders[0]?.opened);
    if (!folder) return;
    const area = await this.engine.commands.call('areaOfFolder', { folder, folders: board.layout.folders });
    if ((board.get(area.dir)?.drift.state ?? 'unbuilt') !== 'unbuilt')
      return command('refresh', { dir: area.dir })();
    if (!this.running.isIdle(area)) return;
    const { files, cost, folders } = await withProgress(
      'Working out the cost',
      this.engine.commands.call('buildCost', area),
    );
    const label = board.labelOf(area);
    if (files === 0) {
      tell('Information', `${label} holds no file that a graph would cover.`);
      return;
    }
    const picked = await vscode.window.showQuickPick(
      [
        { label: '$(zap) Structure only', description: 'free', detail: STRUCTURE_ONLY, paid: false },
        {
          label: '$(sparkle) With summaries',
          description: `about ${describeTokens(cost.inputTokens)} tokens`,
          detail: 'A model reads every file, and names the layers and the tour.',
          paid: true,
        },
      ],
      { title: `Build a graph of ${label}: ${count(files, 'file')}`, placeHolder: 'What kind of graph?' },
    );
    if (!picked) return;
    if (!picked.paid) return this.start(area);
    const byFolder = folders
      .slice(0, MAX_FOLDERS)
      .map(
        ([name, own]) =>
          `${name}: ${count(own.files, 'file')}, about ${describeTokens(own.inputTokens)} tokens`,
      );
    const model = await this.spending.confirm({
      question: `Build a graph of ${label}?`,
      lines: [`Cost: ${describeCost(cost)}.`, ...byFolder],
      verb: 'Build',
      cwd: area.root,
      others: { 'Leave files out…': () => this.openRules(area) },
      freeWay: {
        title: 'Build the structure only',
        outcome: `The structure alone is free. ${STRUCTURE_ONLY}`,
        take: () => this.start(area),
      },
    });
    if (model) await this.start(area, model);
  }

  private async start(area: Area, model?: Model): Promise<void> {
    const args = ['build', pathArgument(area.name), model ? '--yes' : '--no-agent'];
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
