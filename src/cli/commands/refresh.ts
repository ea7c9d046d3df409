import type { Area } from '../../area/area';
import { pluginPrompt } from '../../area/plugin';
import { asOnlyRun } from '../../area/run';
import { describeDrift, isSound } from '../../drift/wording';
import { repairArea } from '../../update/repair';
import { finishOpenSave } from '../../update/save-files';
import { undo } from '../../update/undo';
import { describeRepair } from '../../update/wording';
import { type AgentCommand, DEFAULT_PLUGIN_COMMAND, resolveAgentCommand } from '../../refresh/agent-command';
import { describeForecast, forecastPluginRun } from '../../refresh/plugin-forecast';
import { type PluginRefresh, refreshWithPlugin } from '../../refresh/with-plugin';
import { spellNextStep } from '../../report/advice';
import { reportOn } from '../../report/assess';
import { estimateRebuild } from '../../report/cost';
import type { AreaReport } from '../../report/types';
import { describeCost } from '../../report/wording';
import { groupBy } from '../../system/collections';
import { messageOf, UserError } from '../../system/errors';
import { areaArgument, commandLine } from '../../system/programs/invocation';
import { count, printable, someOf } from '../../system/text';
import { ask, canAsk, confirmSpending } from '../confirm';
import { EXIT, type ExitCode, print } from '../print/output';
import { type AgentFlags, refreshWithAgent } from './refresh-agent';
import { goneEdgeLines } from './repair';
import { adviceLines, headline, labelled, problemLines, verdictLine } from '../print/report';
import { areaNamed } from '../selection';

export interface RefreshFlags extends AgentFlags {
  readonly with: 'plugin' | 'agent';
}

export async function refresh(name: string, flags: RefreshFlags): Promise<ExitCode> {
  const area = areaNamed(name);
  if (flags.with === 'agent') return refreshWithAgent(area, flags);
  if (flags.uncovered ?? flags.outdated ?? flags.files ?? flags.review ?? flags.timeout)
    throw new UserError('--uncovered, --outdated, --files, --review and --timeout need --with agent.');
  return asOnlyRun(area, () => runPlugin(area, flags));
}

async function runPlugin(area: Area, flags: RefreshFlags): Promise<ExitCode> {
  const full = flags.full ?? false;
  await finishOpenSave(area);
  let report = await reportOn(area, { markers: 'write' });
  if (report.damage) {
    await repairArea(area);
    print(`Repaired the last refresh first: ${describeRepair(report.damage)}.`);
    report = await reportOn(area, { markers: 'write' });
  }
  print(headline(report), ...problemLines(report));
  if (!full && report.state === 'unknown') {
    throw new UserError(
      `${area.name} cannot be refreshed in part. Remove the cause, or rebuild it with --full.`,
    );
  }
  if (!full && isSound(report)) {
    print('There is nothing to refresh. --full rebuilds the graph all the same.');
    return EXIT.ok;
  }

  print(...(await previewLines(report, full)));
  const agent = resolveForPlugin(area, flags.command ?? DEFAULT_PLUGIN_COMMAND, full);
  await confirmSpending(flags);
  const result = await refreshWithPlugin(area, agent, full);
  print('', ...resultLines(result));
  if (result.broken) await offerUndo(area);
  return isSound(result.report) && !result.broken ? EXIT.ok : EXIT.failed;
}

function resolveForPlugin(area: Area, command: string, full: boolean): AgentCommand {
  try {
    return resolveAgentCommand(command);
  } catch (error) {
    throw new UserError(`${messageOf(error)} Or tell your agent: ${pluginPrompt(area.name, { full })}`);
  }
}

async function previewLines(report: AreaReport, full: boolean): Promise<string[]> {
  const { area, update } = report;
  if (full || report.state === 'unbuilt') {
    return [labelled('Rebuild', describeCost(await estimateRebuild(area)))];
  }
  const forecast = await forecastPluginRun(report);
  const { version, cost, misses, refusal, rebuild } = forecast;
  const otherWay = spellNextStep(report);
  return [
    verdictLine(report),
    labelled('Cost', describeCost(cost)),
    ...describeForecast(forecast).map((sentence) => labelled('Plugin', printable(sentence))),
    ...[...groupBy(misses, (miss) => miss.why)].map(([why, files]) =>
      labelled(
        'Misses',
        printable(
          `${version ? '' : 'up to version 2.9.4 '}the plugin will miss ${someOf(
            files.map((file) => file.path),
            8,
          )} (${why})`,
        ),
      ),
    ),
    ...(otherWay && (misses.length > 0 || refusal || rebuild || update.afterSync.action === 'SKIP')
      ? [labelled('Instead', otherWay)]
      : []),
  ];
}

function resultLines({ agentExit, touched, repaired, broken, newFaults, report }: PluginRefresh): string[] {
  const name = printable(report.area.name);
  const ended = agentExit === null ? 'was killed' : `failed with exit code ${agentExit}`;
  const agent = agentExit === 0 ? [] : [`The agent ${ended}.`];
  if (broken) return [...agent, `${name}: the refresh left a broken graph. ${printable(broken)}`];
  const state = report.state === 'stale' ? `still stale (${describeDrift(report)})` : describeDrift(report);
  const faults = `the graph has ${count(newFaults.length, 'new fault')}: ${printable(someOf(newFaults))}`;
  return [
    ...agent,
    `${name}: ${[state, ...(repaired ? [describeRepair(repaired)] : []), ...(touched ? [] : ['the agent changed nothing'])].join(', ')}`,
    ...(repaired?.skippedFiles.length
      ? [labelled('Skipped', printable(someOf(repaired.skippedFiles, 8)))]
      : []),
    ...goneEdgeLines(repaired?.targetGone ?? []),
    ...(newFaults.length > 0 ? [labelled('Faults', faults), labelled('Undo', undoCommand(report.area))] : []),
    ...problemLines(report),
    ...adviceLines(report),
  ];
}

async function offerUndo(area: Area): Promise<void> {
  if (canAsk() && (await ask('Put back the graph from before the refresh?'))) {
    await undo(area);
    print('The graph is as it was before the refresh.');
  } else {
    print(`To put back the graph from before the refresh: ${undoCommand(area)}`);
  }
}

function undoCommand(area: Area): string {
  return commandLine('undo', areaArgument(area));
}
