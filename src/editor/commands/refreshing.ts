import * as vscode from 'vscode';
import { pluginPrompt } from '../../area/plugin';
import type { Request } from '../../refresh/start';
import { messageOf, UserError } from '../../system/errors';
import { isObject, stringsOf, textOf } from '../../system/json';
import { someOf } from '../../system/text';
import type { Way } from '../../worker/ways';
import { describeState } from '../../worker/words';
import type { Engine } from '../engine/engine';
import { readSettings } from '../settings';
import { type AreaStatus, isWaiting } from '../state/area-status';
import type { Board } from '../state/board';
import type { BuildCommands } from './building';
import { command, tell, withProgress } from './dialogs';
import type { MendingCommands } from './mending';
import type { Job, Paying } from './paying';
import type { RunCommands } from './running';
import { areaFor, isBuilt, pathOf } from './targets';
import { pickWay } from './way-picker';

const ANY_AREA = {
  question: 'Refresh the graph of which area?',
  fits: () => true,
  otherwise: 'There is no area here. "Build area graph" makes one.',
};
const WORKING = 'Working out the cost';

/** Refreshing graphs: by the advice, or in a way that the user picks. */
export class RefreshingCommands {
  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly running: RunCommands,
    private readonly paying: Paying,
    private readonly mending: MendingCommands,
    private readonly building: BuildCommands,
  ) {}

  /** Lists the ways. */
  async refresh(target: unknown): Promise<void> {
    const status = await areaFor(this.board, target, ANY_AREA);
    if (!status || !(await this.running.isIdle(status.drift.area))) return;
    const { area } = status.drift;
    const { scanner, pluginCommand } = readSettings();
    const query = { area, scanner, pluginCommand };
    const { report, ways } = await withProgress(WORKING, this.engine.commands.call('waysToRefresh', query));
    const way =
      report.advice.step === 'build'
        ? ways[0]
        : await pickWay(`${status.label}: ${describeState(report)}`, ways);
    if (way)
      await this.take({
        status,
        way,
        again: command(way === ways[0] ? 'update' : 'refresh', { dir: area.dir }),
      });
  }

  /** Does what the advice says. */
  async update(target: unknown): Promise<void> {
    const status = await areaFor(this.board, target, ANY_AREA);
    if (status) await this.follow([status]);
  }

  /** Does what the advice says, in each area that waits for that. */
  async refreshAll(): Promise<void> {
    const waiting = this.board.statuses.filter(isWaiting);
    if (waiting.length > 0) await this.follow(waiting);
    else if (this.board.statuses.some(isBuilt)) tell('Information', 'No graph is waiting for a refresh.');
    else tell('Information', 'There is no graph to refresh yet.', { 'Build area graph': command('build') });
  }

  /**
   * Has a model read some files, drifted or not; with `outdated`, for their outdated summaries alone.
   *
   * @param target `{ area, paths, outdated }`, where `area` is its folder; or a row.
   */
  async reanalyse(target: unknown, outdated = isObject(target) && target.outdated === true): Promise<void> {
    const status = this.board.get(isObject(target) ? textOf(target.area ?? target.dir) : '');
    const isRow = isObject(target) && !('area' in target);
    const paths = stringsOf(isRow ? [pathOf(target)] : isObject(target) && target.paths);
    if (!status || (paths.length === 0 && !outdated))
      throw new UserError('Choose a file in the Graph Drift sidebar.');
    const { area } = status.drift;
    if (!(await this.running.isIdle(area))) return;
    const request: Request = { outdated, ...(paths.length > 0 && { files: paths }) };
    const cost = await withProgress(WORKING, this.engine.commands.call('quote', { area, request }));
    const names = paths.length > 0 ? someOf(paths) : status.label;
    const way: Way = {
      step: 'refresh',
      title: outdated ? `Renew the outdated summaries of ${names}` : `Analyse ${names}`,
      outcome: '',
      cost,
      request,
    };
    await this.take({
      status,
      way,
      again: () => command('reanalyse', { area: area.dir, paths, outdated })(),
    });
  }

  /** First all that is free, in every area. Then one question for what is left. */
  private async follow(statuses: readonly AreaStatus[]): Promise<void> {
    const jobs: Job[] = [];
    const told: string[] = [];
    for (const status of statuses) {
      if (!(await this.running.isIdle(status.drift.area))) continue;
      try {
        const { way, mended } = await this.mending.takeFreeSteps(status);
        const job = { status, way, again: command('update', { dir: status.drift.area.dir }) };
        if (mended && statuses.length === 1) this.mending.tellOf(status, mended);
        else if (mended?.done) told.push(`${status.label} (${mended.done})`);
        if (way.step === 'refresh') jobs.push(job);
        else if (!mended || !['none', 'repair', 'sync', 'sync-all'].includes(way.step)) await this.take(job);
      } catch (error) {
        tell('Error', `${status.label}: ${messageOf(error)}`);
      }
    }
    if (told.length > 0)
      tell('Information', `Updated without tokens: ${someOf(told, 5)}.`, { 'Undo…': command('undo') });
    await this.paying.withModel(jobs);
  }

  private async take(job: Job): Promise<void> {
    const { status, way } = job;
    const { area } = status.drift;
    switch (way.step) {
      case 'repair':
        return this.mending.repair({ dir: area.dir });
      case 'sync':
      case 'sync-all':
        return this.mending.sync(status, { all: way.step === 'sync-all' });
      case 'refresh':
        return this.paying.withModel([job]);
      case 'build':
        return this.building.build({ dir: area.dir });
      case 'rebuild':
        return this.building.replace(status, way.outcome);
      case 'plugin': {
        if (way.request) return this.paying.withPlugin(job);
        const prompt = pluginPrompt(area.name, { wiki: true });
        tell('Information', `${status.label}: ${way.outcome} Tell an agent that has it: ${prompt}`, {
          'Copy prompt': () => vscode.env.clipboard.writeText(prompt),
        });
        break;
      }
      case 'by-hand':
        tell('Warning', `${status.label}: ${way.outcome}`, { 'Check now': command('check') });
        break;
      case 'none':
        tell('Information', `${status.label} is fresh. There is nothing to do.`);
    }
  }
}
