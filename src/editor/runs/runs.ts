import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Area } from '../../area/area';
import { bundledFile } from '../../system/runtime/bundle';
import { messageOf, UserError } from '../../system/errors';
import { startDetached, stopProcess } from '../../system/programs/process';
import type { Outputs } from '../../worker/protocol';
import type { Engine } from '../engine/engine';
import { Answerer } from '../models/answerer';
import { type Model, toAgentCall } from '../models/choice';
import { Owner } from '../owner';
import { readSettings } from '../settings';
import type { Monitor } from '../state/monitor';
import { findEnding, noteStop, readLines, type RunLogs } from './log';
import { LogTerminal } from './log-terminal';
import { startPluginTask } from './plugin-task';
import type { Ending, Run } from './run';

const TICK_MS = 5000;
const POLL_MS = 1000;

/** The builds and refreshes that are under way. An area has one at a time. */
export class Runs extends Owner {
  private readonly running = new Map<string, Run>();
  /** Each area's latest terminal. The next run's takes its place. */
  private readonly terminals = new Map<string, LogTerminal>();
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  private readonly ticked = this.own(new vscode.EventEmitter<void>());
  private readonly found = this.own(new vscode.EventEmitter<{ area: Area; run: Run }>());
  /** The process of each area's latest run. A look that is under way as it ends may still report it. */
  private readonly latest = new Map<string, number | undefined>();
  private clock: NodeJS.Timeout | undefined;
  private disposed = false;

  /** Fires when a run starts or ends. */
  readonly onDidChange = this.changed.event;
  /** Fires every few seconds while there is a run. */
  readonly onTick = this.ticked.event;

  /** Fires for a run that another window, a shell, or this window before its reload has started. */
  readonly onDidFind = this.found.event;

  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
    private readonly logs: RunLogs,
  ) {
    super();
    this.own(monitor.onDidLook(() => void this.look(monitor.board.layout.areas)));
    this.own(
      this.onDidChange(() => {
        clearInterval(this.clock);
        if (this.running.size > 0) this.clock = setInterval(() => this.ticked.fire(), TICK_MS);
        void vscode.commands.executeCommand('setContext', 'uaDrift.running', this.running.size > 0);
      }),
    );
  }

  get({ dir }: Pick<Area, 'dir'>): Run | undefined {
    return this.running.get(dir);
  }

  /** Starts the bundled CLI. It is no child of a terminal, so a reload does not waste what is being paid for. */
  start(area: Area, verb: string, args: readonly string[], model?: Model): Run {
    this.assertIdle(area);
    const chat = model && 'chat' in model ? model.chat : undefined;
    const agent = model && toAgentCall(model);
    const flags = agent ? [`--command=${agent.command}`, `--timeout=${readSettings().timeLimitSeconds}`] : [];
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...agent?.env };
    const child = this.logs.create(area.dir, (output) =>
      startDetached(process.execPath, [bundledFile('cli.js'), ...args, ...flags], {
        cwd: area.root,
        env,
        output,
      }),
    );
    const answerer = chat && new Answerer(chat, child);
    const log = child.pid === undefined ? undefined : this.logs.find(area.dir, child.pid);
    const ended = new Promise<number | null>((resolve, reject) =>
      child.on('exit', resolve).on('error', reject),
    )
      .then(async (code): Promise<Ending> => {
        const ending = findEnding(log ? await readLines(log) : [], code);
        const trouble = ending.kind === 'failed' ? answerer?.lasting : undefined;
        return trouble ? { kind: 'failed', cause: `${trouble.message}.`, trouble: trouble.kind } : ending;
      })
      .catch((error: unknown): Ending => ({ kind: 'failed', cause: `${messageOf(error)}.` }));
    const run = this.track(
      area,
      this.withLog(area, verb, { pid: child.pid, startedAt: Date.now(), asksModel: !!model, log, ended }),
    );
    run.showOutput?.();
    // A folder that lies deeper than the search is thus known from the start, and after a reload.
    if (!this.monitor.board.get(area.dir)) void this.monitor.check(area, 'keep-deleted');
    return run;
  }

  startPlugin(area: Area, verb: string, node: string, args: readonly string[]): Run {
    this.assertIdle(area);
    return this.track(area, startPluginTask(area, this.nameOf(area, verb), node, args));
  }

  /** Looks on disk for runs that are not known yet. */
  async look(areas: readonly Area[]): Promise<void> {
    for (const { area, holder } of await this.readRuns(areas.filter((one) => !this.get(one)))) {
      if (!holder || this.get(area) || this.latest.get(area.dir) === holder.pid) continue;
      const pid = holder.here ? holder.pid : undefined;
      const log = pid === undefined ? undefined : this.logs.find(area.dir, pid);
      const ended = this.whenGone(area, holder.pid).then(async () =>
        findEnding(log ? await readLines(log) : []),
      );
      const run = this.track(
        area,
        this.withLog(area, 'Refresh', { pid, log, startedAt: holder.startedAt, asksModel: true, ended }),
      );
      this.found.fire({ area, run });
    }
  }

  override dispose(): void {
    this.disposed = true;
    clearInterval(this.clock);
    for (const terminal of this.terminals.values()) terminal.dispose();
    super.dispose();
  }

  private async whenGone(area: Area, pid: number): Promise<void> {
    do await sleep(POLL_MS, undefined, { ref: false });
    while (!this.disposed && (await this.readRuns([area]))[0]?.holder?.pid === pid);
  }

  /** A failure reads as no run. The CLI itself still refuses a second one. */
  private async readRuns(areas: readonly Area[]): Promise<Outputs['readRuns']> {
    return areas.length === 0 ? [] : this.engine.checks.call('readRuns', areas).catch(() => []);
  }

  private assertIdle(area: Area): void {
    if (this.get(area))
      throw new UserError(`A refresh of ${this.monitor.board.labelOf(area)} is already running.`);
  }

  /** The run ends for everyone else once the board shows what it left. */
  private track(area: Area, run: Run): Run {
    const ended = run.ended.then(async (ending) => {
      await this.monitor.check(area, 'write');
      this.running.delete(area.dir);
      this.changed.fire();
      return ending;
    });
    const tracked = { ...run, ended };
    this.running.set(area.dir, tracked);
    this.changed.fire();
    return tracked;
  }

  private withLog(
    area: Area,
    verb: string,
    {
      pid,
      log,
      ...run
    }: Pick<Run, 'startedAt' | 'asksModel' | 'ended'> & { pid: number | undefined; log: string | undefined },
  ): Run {
    // The system may give the id of a process that has ended to another.
    let alive = true;
    this.latest.set(area.dir, pid);
    void run.ended.then(() => (alive = false));
    const stop = (): void => {
      if (!alive) return;
      if (pid === undefined)
        throw new UserError('This run is on another machine, and can be stopped only there.');
      if (log) noteStop(log);
      stopProcess(pid);
    };
    if (!log) return { ...run, stop };
    let terminal: LogTerminal | undefined;
    const showOutput = (): void => {
      if (!terminal?.isOpen) {
        this.terminals.get(area.dir)?.dispose();
        const label = this.monitor.board.labelOf(area);
        terminal = new LogTerminal({ ...run, name: this.nameOf(area, verb), label, log, stop });
        this.terminals.set(area.dir, terminal);
      }
      terminal.show();
    };
    return { ...run, stop, showOutput };
  }

  private nameOf(area: Area, verb: string): string {
    return `${verb} ${this.monitor.board.labelOf(area)}`;
  }
}
