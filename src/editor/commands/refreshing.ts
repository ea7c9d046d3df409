import * as vscode from 'vscode';
import type { Area } from '../../area/area';
import { describeCost, describeTokens } from '../../report/wording';
import { messageOf } from '../../system/errors';
import { pathArgument } from '../../system/invocation';
import { count } from '../../system/text';
import type { Outputs } from '../../worker/protocol';
import type { Way } from '../../worker/ways';
import { describeDrift } from '../../drift/wording';
import type { Engine } from '../engine/engine';
import type { Runs } from '../runs/runs';
import { readSettings } from '../settings';
import { type AreaStatus, isSilenced } from '../state/area-status';
import type { Board } from '../state/board';
import { ask, command, tell, withProgress } from './dialogs';
import type { MendingCommands } from './mending';
import type { RunCommands } from './running';
import type { Spending } from './spending';
import { areaFor } from './targets';
import { pickWay } from './way-picker';

/** A way that a model is to take in an area. */
interface Job {
  readonly status: AreaStatus;
  readonly way: Way;
  /** What "Try again" does. */
  readonly again: () => unknown;
}

const ANY_AREA = {
  question: 'Refresh the graph of which area?',
  fits: () => true,
  otherwise: 'There is no area here. "Build area graph" makes one.',
};
const MAX_QUOTED_AREAS = 12;

/** Refreshing graphs: by the advice, or in a way that the user picks. */
export class RefreshingCommands {
  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly runs: Runs,
    private readonly running: RunCommands,
    private readonly spending: Spending,
    private readonly mending: MendingCommands,
  ) {}

  /** Lists the ways. */
  async refresh(target: unknown): Promise<void> {
    const status = await areaFor(this.board, target, ANY_AREA);
    if (!status || !this.running.isIdle(status.drift.area)) return;
    const { area, state } = status.drift;
    if (state === 'unbuilt') return command('build', { dir: area.dir })();
    const { report, ways } = await this.waysIn(area);
    const way = await pickWay(`${status.label}: ${describeDrift(report)}`, ways);
    if (way?.id === 'sync') await this.mending.sync(status);
    if (way?.id === 'repair') await this.mending.repair({ dir: area.dir });
    if (way?.id === 'plugin') await this.runPlugin(status, way);
    if (way?.id === 'model' || way?.id === 'rebuild')
      await this.pay([
        { status, way, again: command(way.advised ? 'update' : 'refresh', { dir: area.dir }) },
      ]);
  }

  /** Does what the advice says. */
  async update(target: unknown): Promise<void> {
    const status = await areaFor(this.board, target, ANY_AREA);
    if (status && this.running.isIdle(status.drift.area)) await this.follow([status]);
  }

  /** Does what the advice says in each area that the badge counts. */
  async refreshAll(): Promise<void> {
    const due = this.board.statuses.filter(
      ({ drift }) =>
        !this.runs.get(drift.area) &&
        (drift.damage !== null ||
          drift.state === 'unknown' ||
          (drift.state === 'stale' && !isSilenced(drift))),
    );
    if (due.length === 0) tell('Information', 'No graph is waiting for a refresh.');
    else await this.follow(due);
  }

  private async follow(statuses: readonly AreaStatus[]): Promise<void> {
    const jobs: Job[] = [];
    for (const status of statuses) {
      const { area } = status.drift;
      try {
        const free = (await this.waysIn(area)).ways.find(({ id }) => id === 'repair' || id === 'sync');
        if (free?.id === 'repair') await this.mending.repair({ dir: area.dir });
        if (free?.id === 'sync') await this.mending.sync(status);
        const [way] = (await this.waysIn(area)).ways;
        if (way?.advised && way.cost) jobs.push({ status, way, again: command('update', { dir: area.dir }) });
      } catch (error) {
        tell('Error', `${status.label}: ${messageOf(error)}`);
      }
    }
    await this.pay(jobs);
  }

  /** Asks one question for all the jobs, and then runs one after the other. */
  private async pay(jobs: readonly Job[]): Promise<void> {
    const [first] = jobs;
    if (!first) return;
    const verb = first.way.id === 'rebuild' ? 'Rebuild' : 'Refresh';
    const model = await this.spending.confirm({
      question:
        jobs.length > 1
          ? `${verb} ${count(jobs.length, 'graph')}?`
          : `${verb} the graph of ${first.status.label}?`,
      lines: jobs.length > 1 ? describeTotal(jobs) : describeWay(first.way),
      verb,
      cwd: first.status.drift.area.root,
    });
    if (!model) return;
    const runAll = async (progress: vscode.Progress<{ message: string }>): Promise<void> => {
      for (const [index, { status, way, again }] of jobs.entries()) {
        const { area } = status.drift;
        if (!this.running.isIdle(area)) continue;
        progress.report({ message: jobs.length > 1 ? `area ${index + 1} of ${jobs.length}` : '' });
        const args = ['refresh', pathArgument(area.name), '--with=agent', '--yes', ...way.flags];
        const { declined } = await this.running.watch(area, this.runs.start(area, verb, args, model), again);
        if (declined) return;
      }
    };
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Refreshing' },
      runAll,
    );
  }

  private async runPlugin({ drift: { area }, label }: AreaStatus, way: Way): Promise<void> {
    const warning = 'This starts your agent in a terminal, and spends model tokens.';
    const answer = await ask(`Refresh the graph of ${label}?`, [...describeWay(way), '', warning], 'Refresh');
    const node = answer && (await this.engine.commands.call('findConsoleNode', undefined));
    if (!node) return;
    const { pluginCommand } = readSettings();
    const agent = pluginCommand ? [`--command=${pluginCommand}`] : [];
    const args = ['refresh', pathArgument(area.name), '--with=plugin', '--yes', ...way.flags, ...agent];
    const run = this.runs.startPlugin(area, 'Refresh', node, args);
    void this.running.watch(area, run, command('refresh', { dir: area.dir }));
  }

  private waysIn(area: Area): Thenable<Outputs['waysToRefresh']> {
    const { scanner, pluginCommand } = readSettings();
    return withProgress(
      'Working out the cost',
      this.engine.commands.call('waysToRefresh', { area, scanner, pluginCommand }),
    );
  }
}

function describeWay({ title, outcome, cost }: Way): string[] {
  return [`${title}. ${outcome}`, ...(cost ? [`Cost: ${describeCost(cost)}.`] : [])];
}

function describeTotal(jobs: readonly Job[]): string[] {
  const tokensOf = (some: readonly Job[]): string =>
    `about ${describeTokens(some.reduce((sum, { way }) => sum + (way.cost?.inputTokens ?? 0), 0))} tokens`;
  const rest = jobs.slice(MAX_QUOTED_AREAS);
  return [
    ...jobs
      .slice(0, MAX_QUOTED_AREAS)
      .map((job) => `${job.status.label}: ${job.way.title.toLowerCase()}, ${tokensOf([job])}`),
    ...(rest.length > 0 ? [`${count(rest.length, 'more area')}: ${tokensOf(rest)}`] : []),
    `In all: ${tokensOf(jobs)} (estimate).`,
  ];
}
