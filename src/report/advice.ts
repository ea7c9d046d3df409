import { listTwins } from '../area/checkouts';
import { readDataFiles } from '../area/data-files';
import { pluginPrompt } from '../area/plugin';
import type { AreaDrift } from '../drift/types';
import { describeDamage } from '../drift/wording';
import { hasOthersCopy } from '../memory/copies';
import { readIntactFiles } from '../memory/intact';
import { areaArgument, commandLine } from '../system/programs/invocation';
import { count } from '../system/text';
import { FREE } from './cost';
import type { Advice, AreaReport, AssessedChange, Step, Update } from './types';

/**
 * The one place that chooses a next step.
 * @param unjudged Changes that there was no parser or no time for. They may be free.
 */
export async function advise(
  drift: AreaDrift<AssessedChange>,
  update: Update,
  unjudged: ReadonlySet<string>,
  restricted: boolean,
): Promise<Advice> {
  const { area, state, reason, obstacle, damage, changes } = drift;
  const free = (step: Step, why: string): Advice => ({ step, why, cost: FREE });
  const paid = (step: Step, why: string): Advice => ({ step, why, cost: null });
  if (obstacle === 'other' || (restricted && obstacle)) return free('by-hand', reason ?? '');
  if (drift.isWiki && state === 'stale') return paid('plugin', "Only the plugin can refresh a wiki's graph.");
  if (obstacle === 'interrupted') return free('repair', 'It completes the save that was interrupted.');
  if (obstacle === 'conflict') return free('sync', 'It merges both sides of the data files.');
  if (obstacle === 'broken' && (await readIntactFiles(area, readDataFiles(area)).catch(() => undefined)))
    return free('repair', 'It brings back the last good files.');
  if (obstacle === 'foreign') return free('rebuild', "The graph is not in Understand-Anything's schema.");
  if (obstacle)
    return free('rebuild', 'No good copy is left. The new graph gets every summary that memory holds.');
  if (damage) return free('repair', `It mends the graph: ${describeDamage(damage)}.`);
  if (state === 'unbuilt')
    return listTwins(area).length > 0 || hasOthersCopy(area)
      ? free('sync', 'Another worktree has a graph to inherit.')
      : paid('build', 'There is no graph yet.');

  const owed = update.filesToReanalyze.filter((file) => !unjudged.has(file));
  if (owed.length > 0)
    return {
      step: 'refresh',
      why: `${count(owed.length, 'file needs', 'files need')} a model.`,
      cost: update.cost,
    };
  if (unjudged.size > 0) return free('sync', 'It takes in all that needs no model, and says what is left.');
  if (changes.some(({ freeFix }) => !freeFix))
    return free(
      'sync-all',
      'The edits look cosmetic, but the old text is not in git. Their summaries will be marked outdated.',
    );
  if (changes.length > 0) return free('sync', 'No change needs a model.');
  return reason ? free('by-hand', reason) : free('none', 'There is nothing to do.');
}

const ARGUMENTS: Partial<Record<Step, readonly [command: string, ...flags: string[]]>> = {
  repair: ['repair'],
  sync: ['sync'],
  'sync-all': ['sync', '--all'],
  refresh: ['refresh', '--with', 'agent'],
  build: ['build'],
  rebuild: ['build', '--no-agent', '--full'],
};

/**
 * The advice as something to type; undefined if there is nothing.
 * @param spell Writes one of our commands, for this area.
 */
export function spellAdvice(
  { area, advice }: AreaReport,
  spell: (command: string, ...flags: string[]) => string,
): string | undefined {
  const words = ARGUMENTS[advice.step];
  return advice.step === 'plugin' ? pluginPrompt(area.name, { wiki: true }) : words && spell(...words);
}

export function spellNextStep(report: AreaReport): string | undefined {
  return spellAdvice(report, (command, ...flags) =>
    commandLine(command, areaArgument(report.area), ...flags),
  );
}
