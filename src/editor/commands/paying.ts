import * as vscode from 'vscode';
import type { Request } from '../../refresh/start';
import { describeTokens } from '../../report/wording';
import { messageOf } from '../../system/errors';
import { pathArgument } from '../../system/programs/invocation';
import { count } from '../../system/text';
import type { Way } from '../../worker/ways';
import { describeQuote } from '../../worker/words';
import type { Engine } from '../engine/engine';
import type { Model } from '../models/choice';
import type { Runs } from '../runs/runs';
import { readSettings } from '../settings';
import type { AreaStatus } from '../state/area-status';
import type { Consent, Offer, Price } from './consent';
import { ask, tell } from './dialogs';
import type { MendingCommands } from './mending';
import type { RunCommands } from './running';

/** A way that is to be taken in an area. */
export interface Job {
  readonly status: AreaStatus;
  readonly way: Way;
  /** What "Try again" does. */
  readonly again: () => unknown;
}

const MAX_QUOTED_AREAS = 12;

/** The refreshes that spend tokens: the question, and then the runs. */
export class Paying {
  constructor(
    private readonly engine: Engine,
    private readonly runs: Runs,
    private readonly running: RunCommands,
    private readonly consent: Consent,
    private readonly mending: MendingCommands,
  ) {}

  /** Asks one question for all the jobs, and then runs one after the other. */
  async withModel(jobs: readonly Job[]): Promise<void> {
    const [first] = jobs;
    if (!first) return;
    // Memory has every answer, so a sync will do. A refresh with no model named might start the default one
    // unasked.
    if (!first.way.cost) return this.mending.sync(first.status, listUnsettled(first));
    const verb = first.way.request?.full ? 'Rebuild' : 'Refresh';
    const unsettled = jobs.filter((job) => job.status.drift.state === 'stale' || listUnsettled(job).paths);
    const freeWay = {
      title: 'Update the structure only',
      outcome:
        'Without a model, the structure is still brought up to date. The summaries that are left behind are marked.',
      take: async () => {
        for (const job of unsettled)
          await this.mending
            .sync(job.status, job.way.request?.files ? listUnsettled(job) : { all: true })
            .catch((error: unknown) => tell('Error', `${job.status.label}: ${messageOf(error)}`));
      },
    };
    await this.consent.confirm({
      verb,
      cwd: first.status.drift.area.root,
      offer: async (model, price) => this.offer(await withPrices(jobs, price), verb, model),
      ...(unsettled.length > 0 && { freeWay }),
    });
  }

  async withPlugin({ status, way, again }: Job): Promise<void> {
    const { area } = status.drift;
    const verb = way.request?.full ? 'Rebuild' : 'Refresh';
    const warning = 'This starts your agent in a terminal, and spends model tokens.';
    const answer = await ask(
      `${verb} the graph of ${status.label}?`,
      [...describeWay(way, verb), '', warning],
      verb,
    );
    const node = answer && (await this.engine.commands.call('findConsoleNode', undefined));
    if (!node || !(await this.running.isIdle(area))) return;
    const { pluginCommand } = readSettings();
    const agent = pluginCommand ? [`--command=${pluginCommand}`] : [];
    const args = [
      'refresh',
      pathArgument(area.name),
      '--with=plugin',
      '--yes',
      ...spell(way.request),
      ...agent,
    ];
    await this.running.watch(area, this.runs.startPlugin(area, verb, node, args), again);
  }

  private offer(jobs: readonly Job[], verb: string, model: Model): Offer | undefined {
    const [first] = jobs;
    if (!first) return undefined;
    const take = (): Promise<void> => this.runAll(jobs, verb, model);
    return jobs.length > 1
      ? { question: `${verb} ${count(jobs.length, 'graph')}?`, lines: describeTotal(jobs), take }
      : {
          question: `${verb} the graph of ${first.status.label}?`,
          lines: describeWay(first.way, verb),
          take,
        };
  }

  private async runAll(jobs: readonly Job[], verb: string, model: Model): Promise<void> {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Refreshing' },
      async (progress) => {
        for (const [index, job] of jobs.entries()) {
          progress.report({
            message: jobs.length > 1 ? `area ${index + 1} of ${jobs.length}` : job.status.label,
          });
          if ((await this.run(job, verb, model)).declined) return;
        }
      },
    );
  }

  private async run({ status, way, again }: Job, verb: string, model: Model): Promise<{ declined: boolean }> {
    const { area } = status.drift;
    if (!(await this.running.isIdle(area))) return { declined: false };
    const args = ['refresh', pathArgument(area.name), '--with=agent', '--yes', ...spell(way.request)];
    return this.running.watch(area, this.runs.start(area, verb, args, model), again);
  }
}

/** The jobs with their runs' own costs in place of the rough ones. One that has no price is not offered. */
async function withPrices(jobs: readonly Job[], price: Price): Promise<Job[]> {
  const priced: Job[] = [];
  for (const job of jobs) {
    const { status, way } = job;
    try {
      priced.push({ ...job, way: { ...way, cost: await price(status.drift.area, way.request ?? {}) } });
    } catch (error) {
      tell('Error', `${status.label}: ${messageOf(error)}`);
    }
  }
  return priced;
}

/** Of the files that a job names, those that a sync can take in. */
function listUnsettled({ status: { drift }, way }: Job): { paths?: string[] } {
  const open = new Set([...drift.changes.map(({ path }) => path), ...drift.uncovered]);
  const paths = way.request?.files?.filter((file) => open.has(file)) ?? [];
  return paths.length > 0 ? { paths } : {};
}

function spell({ full, outdated, files = [] }: Request = {}): string[] {
  return [
    ...(full ? ['--full'] : []),
    ...(outdated ? ['--outdated'] : []),
    ...files.map((file) => `--files=${file}`),
  ];
}

function describeWay({ title, outcome, cost }: Way, verb: string): string[] {
  return [
    ...(title === verb ? [] : [`${title}.`]),
    ...(outcome ? [outcome] : []),
    ...(cost ? [describeQuote(cost)] : []),
  ];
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
