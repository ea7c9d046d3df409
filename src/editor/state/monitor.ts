import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Area, isInDataFolder } from '../../area/area';
import type { Scanner } from '../../drift/scope';
import type { AreaDrift } from '../../drift/types';
import { describeDrift, isSound } from '../../drift/wording';
import { groupBy } from '../../system/collections';
import { messageOf } from '../../system/errors';
import type { Log } from '../../system/log';
import { count } from '../../system/text';
import type { Engine } from '../engine/engine';
import type { Search } from '../../worker/discovery';
import { inEditorWords } from '../../worker/command-names';
import type { FileEvent, Markers, Shown } from '../../worker/triage';
import { type AreaStatus, unknownDrift, withDrift } from './area-status';
import { Assessor } from './assessor';
import { Board } from './board';
import { Retries } from './retries';
import { Scheduler } from './scheduler';
import { Signal } from './signal';

/** Beyond this, checking everything is quicker than sorting the events out. */
const MAX_EVENTS = 2000;
/** Shorter than a worker's patience, so that a slow area does not cost the others their results. */
const CHECK_LIMIT_MS = 90_000;

/** What the monitor reads from the editor, anew for each round. */
export interface Surroundings extends Omit<Search, 'built'> {
  readonly scanner: Scanner;
  readonly restricted: boolean;
}

/** What has happened since the last round began. */
class Hints {
  readonly events = new Map<string, FileEvent>();
  readonly due = new Map<string, Markers>();
  discover = false;
  /** The areas for which nothing is due are to be checked too, in case an event was lost. */
  confirm = false;

  demand(dir: string, markers: Markers): void {
    if (this.due.get(dir) !== 'write') this.due.set(dir, markers);
  }
}

/** Turns hints into checks, and puts the results on the board. */
export class Monitor {
  readonly board = new Board();
  readonly assessor: Assessor;
  private readonly scheduler = new Scheduler(() => this.round());
  private readonly retries = new Retries(() => this.retry());
  /** Each area's last result by hash, to tell whether a confirming check has found anything new. */
  private readonly checked = new Map<string, AreaDrift>();
  private readonly looked = new Signal();
  private hints = new Hints();
  private lostHints = false;

  /** Fires after each round, whether or not it found anything. */
  readonly onDidLook = this.looked.event;

  constructor(
    private readonly engine: Engine,
    private readonly surroundings: () => Surroundings,
    private readonly built: { readonly all: readonly string[]; add(dir: string): void },
    private readonly log: Log & { info(message: string): void },
  ) {
    this.assessor = new Assessor(engine.levels, this.board, () => surroundings().restricted);
  }

  /** Takes note of an event, by the editor's path for the file. */
  notice(file: string, event: FileEvent): void {
    const byTool = file.split(path.sep).includes('.git') || isInDataFolder(file.replaceAll(path.sep, '/'));
    // Without areas, all that matters is whether one appears.
    if (this.board.layout.areas.length === 0 && event !== 'create' && !byTool) return;
    const { events } = this.hints;
    if (events.size <= MAX_EVENTS) {
      const real = this.board.toReal(file);
      if (event !== 'change' || !events.has(real)) events.set(real, event);
    }
    // Git and the plugin write several files in a row, and what lies between is of no interest.
    if (byTool) this.scheduler.soon();
    else this.scheduler.promptly();
  }

  /** Looks for areas, and checks them all. */
  checkAll(markers: Markers): Promise<void> {
    this.demandAll(this.hints, markers);
    return this.flush();
  }

  /** Checks one area. If the board lacks it, as after its first build, it is looked for at any depth. */
  check({ dir }: Pick<Area, 'dir'>, markers: Markers): Promise<void> {
    this.hints.demand(dir, markers);
    if (!this.board.get(dir)) {
      this.built.add(dir);
      this.hints.discover = true;
    }
    return this.flush();
  }

  /** Acts on all hints now. Resolves when the hash results are on the board. */
  flush(): Promise<void> {
    return this.scheduler.now();
  }

  /** Looks at everything again, with no event to go by. The board changes only where it was wrong. */
  confirm(): Promise<void> {
    this.hints.discover = true;
    this.hints.confirm = true;
    return this.flush();
  }

  dispose(): void {
    this.retries.dispose();
    this.scheduler.dispose();
    this.assessor.dispose();
  }

  private async round(): Promise<void> {
    const { hints } = this;
    this.hints = new Hints();
    const surroundings = this.surroundings();
    if (this.lostHints) this.demandAll(hints, 'keep-deleted');
    try {
      await this.sortOut(hints, surroundings).catch((error: unknown) => {
        this.log.warn(`Every area is checked, as the events could not be sorted: ${messageOf(error)}`);
        this.demandAll(hints, 'keep-deleted');
      });
      if (hints.discover) await this.discover(hints, surroundings);
      for (const [markers, areas] of groupBy(this.board.layout.areas, ({ dir }) => hints.due.get(dir))) {
        await this.checkAreas(areas, markers, surroundings);
      }
      if (hints.confirm)
        await this.confirmAreas(
          this.board.layout.areas.filter(({ dir }) => !hints.due.has(dir)),
          surroundings,
        );
      this.lostHints = false;
    } catch (error) {
      // The hints went down with the worker, so no area is known to be as it was.
      this.lostHints = true;
      this.log.warn(`The check failed: ${messageOf(error)}`);
      const reason = `${messageOf(error)} It starts again by itself, and "Check now" tries at once.`;
      this.show(this.board.layout.areas.map((area) => unknownDrift(area, reason)));
    }
    this.looked.fire();
    void this.assessor.settled().then(() => this.planRetry());
  }

  /** Tries again whatever could not be checked in full. */
  private retry(): void {
    for (const { drift } of this.inDoubt()) this.hints.demand(drift.area.dir, 'keep-deleted');
    if (this.lostHints || this.hints.due.size > 0) void this.flush();
  }

  private demandAll(hints: Hints, markers: Markers): void {
    hints.discover = true;
    for (const { dir } of this.board.layout.areas) hints.demand(dir, markers);
  }

  private async sortOut(hints: Hints, { depth, restricted }: Surroundings): Promise<void> {
    const { events } = hints;
    if (events.size > MAX_EVENTS) this.demandAll(hints, 'keep-deleted');
    if (events.size === 0 || events.size > MAX_EVENTS) return;
    const shown = this.board.statuses.map(({ drift }) => shownOf(drift, restricted));
    const { discover, due, untouched } = await this.engine.checks.call('triage', {
      events,
      shown,
      depth,
      folders: this.board.layout.folders,
    });
    hints.discover ||= discover;
    for (const [dir, markers] of due) hints.demand(dir, markers);
    const moved = [...untouched].flatMap(([dir, headCommit]) => {
      const status = this.board.get(dir);
      return status ? [{ ...status, drift: { ...status.drift, headCommit } }] : [];
    });
    if (moved.length > 0) this.board.update(moved);
    if (due.size === 0) this.log.debug(`No check: ${count(events.size, 'event')} touched no area's files`);
  }

  private async discover(hints: Hints, { folders, depth }: Surroundings): Promise<void> {
    const layout = await this.engine.checks.call('discover', { folders, depth, built: this.built.all });
    for (const area of layout.areas) {
      if (!isDeepStrictEqual(this.board.get(area.dir)?.drift.area, area))
        hints.demand(area.dir, 'keep-deleted');
    }
    if (layout.areas.length === 0) this.engine.rest();
    if (isDeepStrictEqual(layout, this.board.layout)) return;
    this.log.info(`Found ${count(layout.areas.length, 'area')} in ${count(folders.length, 'folder')}`);
    this.board.setLayout(layout);
  }

  private async checkAreas(
    areas: readonly Area[],
    markers: Markers,
    surroundings: Surroundings,
  ): Promise<void> {
    const start = Date.now();
    const drifts = await this.examine(areas, markers, surroundings);
    this.log.info(`Checked ${count(areas.length, 'area')} in ${Date.now() - start} ms`);
    this.show(drifts);
  }

  private async confirmAreas(areas: readonly Area[], surroundings: Surroundings): Promise<void> {
    if (areas.length === 0) return;
    const drifts = await this.examine(areas, 'keep-deleted', surroundings);
    const news = drifts.filter((drift) => !this.isShown(drift));
    if (news.length === 0) return;
    this.log.info(`Found news in ${count(news.length, 'area')} that no event had reported`);
    this.show(news);
  }

  private async examine(
    areas: readonly Area[],
    markers: Markers,
    { scanner, restricted }: Surroundings,
  ): Promise<AreaDrift[]> {
    const options = { markers, scanner, restricted, deadline: Date.now() + CHECK_LIMIT_MS };
    const drifts = await this.engine.checks.call('check', { areas, options });
    return drifts.map((drift) =>
      drift.reason === null ? drift : { ...drift, reason: inEditorWords(drift.reason) },
    );
  }

  /** Whether the board has this very result. It has another if the levels failed, or HEAD moved on. */
  private isShown(drift: AreaDrift): boolean {
    const shown = this.board.get(drift.area.dir)?.drift;
    const last = shown && {
      ...this.checked.get(drift.area.dir),
      headCommit: shown.headCommit,
      reason: shown.reason,
    };
    return isDeepStrictEqual(drift, last);
  }

  private show(drifts: readonly AreaDrift[]): void {
    const { board } = this;
    for (const drift of drifts) {
      this.checked.set(drift.area.dir, drift);
      const reason = drift.reason ? `. ${drift.reason}` : '';
      this.log.info(`  ${board.labelOf(drift.area)}: ${describeDrift(drift)}${reason}`);
    }
    board.update(
      drifts.map((drift) => withDrift(board.labelOf(drift.area), drift, board.get(drift.area.dir))),
    );
    this.assessor.add(drifts);
  }

  private inDoubt(): AreaStatus[] {
    // Every area is partial in Restricted Mode, and no retry will change that.
    const { restricted } = this.surroundings();
    return this.board.statuses.filter(
      ({ drift }) => drift.state === 'unknown' || (drift.degraded && !restricted),
    );
  }

  private planRetry(): void {
    const doubts = this.inDoubt().map(({ drift }) => `${drift.state} ${drift.area.dir}`);
    this.retries.plan(this.lostHints ? 'everything' : doubts.join());
  }
}

function shownOf(drift: AreaDrift, restricted: boolean): Shown {
  return {
    area: drift.area,
    headCommit: drift.headCommit,
    soundAt: isSound(drift) && !restricted ? drift.headCommit : null,
    marked: drift.state === 'stale' && !restricted ? !drift.markerDeleted : null,
  };
}
