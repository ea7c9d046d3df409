import type { Area } from '../../area/area';
import { openSetting } from '../settings';
import type { Run } from '../runs/run';
import type { Runs } from '../runs/runs';
import type { Board } from '../state/board';
import { type Actions, command, tell } from './dialogs';
import type { Consent } from './consent';
import { areaFor } from './targets';

/** What can be done with a run, and what is said when one fails. */
export class RunCommands {
  constructor(
    private readonly board: Board,
    private readonly runs: Runs,
    private readonly consent: Consent,
  ) {
    runs.onDidFind(({ area, run }) => void this.watch(area, run, command('update', { dir: area.dir })));
  }

  async stop(target: unknown): Promise<void> {
    (await this.runFor(target, 'Stop which run?'))?.stop();
  }

  async showOutput(target: unknown): Promise<void> {
    const run = await this.runFor(target, 'Show the output of which run?');
    if (run?.showOutput) run.showOutput();
    else if (run) tell('Information', 'This run prints to the terminal that it was started in.');
  }

  /** Whether an area has no run. If it has one, says so. */
  async isIdle(area: Area): Promise<boolean> {
    await this.runs.look([area]);
    const run = this.runs.get(area);
    if (!run) return true;
    tell('Information', `A refresh of ${this.board.labelOf(area)} is already running.`, {
      ...(run.showOutput && { 'Show output': run.showOutput }),
      Stop: () => run.stop(),
    });
    return false;
  }

  /**
   * Waits for a run, and tells of its failure. Resolves with whether the user has said no to more.
   *
   * @param again What "Try again" does. It asks anew, for what is left.
   */
  async watch(area: Area, run: Run, again: () => unknown): Promise<{ declined: boolean }> {
    const ending = await run.ended;
    if (ending.kind !== 'failed') return { declined: ending.kind === 'stopped' };
    const otherModel = async (): Promise<unknown> =>
      (await this.consent.choose({ cwd: area.root })) && again();
    const remedy: Actions =
      ending.trouble === 'timeout'
        ? { 'Change the limit': () => openSetting('timeLimitSeconds') }
        : { 'Use another model…': otherModel };
    const actions: Actions = {
      [ending.trouble === 'consent' ? 'Ask again' : 'Try again']: again,
      ...(run.asksModel && remedy),
      ...(run.showOutput && { 'Show output': run.showOutput }),
    };
    const kept = run.asksModel ? ' Answers so far are kept.' : '';
    tell('Error', `${this.board.labelOf(area)}: ${ending.cause}${kept}`, actions);
    return { declined: ending.trouble === 'consent' };
  }

  private async runFor(target: unknown, question: string): Promise<Run | undefined> {
    const status = await areaFor(this.board, target, {
      question,
      fits: ({ drift }) => this.runs.get(drift.area) !== undefined,
      otherwise: 'Nothing is running.',
    });
    return status && this.runs.get(status.drift.area);
  }
}
