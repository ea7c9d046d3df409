import path from 'node:path';
import type { Area } from '../area/area';
import { DEFAULT_DEPTH } from '../area/find';
import { pluginPrompt } from '../area/plugin';
import type { AreaDrift } from '../drift/types';
import { describeDamage, describeDrift, isSound } from '../drift/wording';
import { willPluginMiss } from '../refresh/plugin-misses';
import { anchoredArgument, commandLine, commandLineOf } from '../system/invocation';
import { findRepository } from '../system/git/repository';
import { count, printable } from '../system/text';

export const NOT_CHECKED =
  '[understand-anything] The knowledge graphs were not checked, and may be out of date';
const HEADING = '[understand-anything] These knowledge graphs are out of date:';
/** With the closing line break, a notice stays under 2,000 characters. */
const MAX_LENGTH = 1990;
const MAX_ADVICE = 1500;
const EXAMPLES = 3;
/** Finding out what the plugin misses takes git processes for each area. */
const MAX_ASKED = 5;

export interface NoticeOptions {
  /** The script of a CLI that has `sync`, `plan` and `apply`, if there is one. */
  readonly fullCli: () => Promise<string | undefined>;
  /** The folder that the agent works in. */
  readonly cwd: string;
  /** How deep the areas were looked for. */
  readonly depth: number;
  readonly deadline: number;
}

type SomeDrifts = readonly [AreaDrift, ...AreaDrift[]];

/** Whether an area is anything but fresh or unbuilt. */
export function isTroubled(drift: AreaDrift): boolean {
  return drift.state !== 'unbuilt' && !isSound(drift);
}

/** A snooze or a deleted marker silences drift, but never damage. */
export function needsNotice(drift: AreaDrift): boolean {
  return isTroubled(drift) && (drift.damage !== null || !(drift.snoozed || drift.markerDeleted));
}

/** "frontend/astro: 1 changed", with the damage or the reason if there is one. */
export function areaLine(drift: AreaDrift): string {
  return printable(`${drift.area.name}: ${stateOf(drift, drift.reason ?? '')}`);
}

/** What the agent is told about areas that need a notice. */
export async function renderNotice(drifts: SomeDrifts, options: NoticeOptions): Promise<string> {
  const advice = await adviceFor(drifts, options);
  const join = (lines: readonly string[]): string => [HEADING, ...lines, advice].join('\n');
  const detailed = join(drifts.map((drift) => listItem(drift) + examplesOf(drift)));
  if (detailed.length <= MAX_LENGTH) return detailed;

  const items = drifts.map(listItem);
  for (let shown = Math.min(items.length, MAX_LENGTH / 10); ; shown--) {
    const rest = shown < items.length ? [`  - and ${count(items.length - shown, 'more area')}`] : [];
    const text = join([...items.slice(0, shown), ...rest]);
    if (text.length <= MAX_LENGTH) return text;
  }
}

function stateOf(drift: AreaDrift, reason: string): string {
  if (drift.state === 'unknown') return `unknown (${reason.replace(/\.$/, '')})`;
  return describeDrift(drift) + (drift.damage ? `; ${describeDamage(drift.damage)}` : '');
}

function listItem(drift: AreaDrift): string {
  // The rest of a reason is advice, whose commands assume that ua-drift is on PATH.
  const [cause = ''] = (drift.reason ?? '').split('. ');
  return `  - ${clip(drift.area.name, 120)}: ${stateOf(drift, clip(cause, 200))}`;
}

function examplesOf({ changes }: AreaDrift): string {
  const present = changes.filter((change) => change.kind !== 'deleted').slice(0, EXAMPLES);
  return present.length > 0 ? `  e.g. ${present.map((change) => clip(change.path, 80)).join(', ')}` : '';
}

function clip(text: string, most: number): string {
  const characters = Array.from(printable(text));
  if (characters.length <= most) return characters.join('');
  return `${characters.slice(0, most / 2).join('')}…${characters.slice(1 - most / 2).join('')}`;
}

/** The commands name a real area, so that they run as printed. */
async function adviceFor(drifts: SomeDrifts, options: NoticeOptions): Promise<string> {
  const stale = drifts.filter((drift) => drift.state === 'stale');
  const missed = await firstMissedByPlugin(stale, options.deadline);
  const damaged = drifts.find((drift) => drift.damage);
  const { area } = missed ?? stale[0] ?? drifts[0];
  const cli = await options.fullCli();
  const ours = (command: string, on = area): string => `\`${commandLine(command, anchoredArgument(on))}\``;

  const caution = [
    'Do not trust the graph for those files; read the files themselves.',
    'Ask the user before refreshing: it spends tokens.',
  ];
  const depth = options.depth > DEFAULT_DEPTH ? ['--depth', String(options.depth)] : [];
  const recheck = `Check again afterwards, which clears the marker: \`${commandLine('check', ...depth)}\``;
  const repair = damaged
    ? [`Undo the last refresh's damage first, which is free: ${ours('repair', damaged.area)}`]
    : [];
  const needsRefresh = drifts.some((drift) => drift.state !== 'fresh' || drift.degraded);
  const refresh = [
    ...(missed ? [pipelineOffer(area, cli)] : stale.length > 0 && cli ? [syncOffer(area, cli)] : []),
    `${missed ? 'Or refresh' : 'Refresh'} with the plugin: ${pluginPrompt(area.name)}`,
    ...pluginCaveats(area, options.cwd),
    `After a refresh by the plugin, restore what it lost: ${ours('repair')}`,
  ];
  const full = [
    ...(needsRefresh ? [...caution, ...repair, ...refresh] : [...repair, 'No refresh is needed.']),
    recheck,
    ...(drifts.length > 1 ? ['For another area, put its name in these commands.'] : []),
  ];
  const brief = [...caution, `Refresh with: ${pluginPrompt('<area>')}`];
  const fitting = [full, [...brief, recheck]].find((lines) => lines.join('\n').length <= MAX_ADVICE);
  return (fitting ?? brief).join('\n');
}

function pluginCaveats({ root }: Area, cwd: string): string[] {
  const repository = findRepository(root);
  const isLinked = repository !== undefined && repository.gitDir !== repository.commonDir;
  return [
    ...(path.relative(root, cwd) === '' ? [] : [`An area's name is its path from ${printable(root)}.`]),
    ...(isLinked
      ? [
          'This is a linked worktree: run the plugin with UNDERSTAND_NO_WORKTREE_REDIRECT=1, or it ' +
            "overwrites the main checkout's graph.",
        ]
      : []),
  ];
}

/** The plugin would pay for what `plan` and `apply` do free, such as a text that was analysed before. */
function syncOffer(area: Area, cli: string): string {
  const sync = commandLineOf(cli, 'sync', anchoredArgument(area));
  return `First settle what needs no model, such as a branch switch, which is free: \`${sync}\``;
}

function pipelineOffer(area: Area, cli: string | undefined): string {
  const warning = "The plugin's refresh can miss some of these files.";
  if (cli === undefined)
    return `${warning} The user can refresh all of them with the Graph Drift extension or CLI.`;
  const run = (command: string): string => `\`${commandLineOf(cli, command, anchoredArgument(area))}\``;
  return `${warning} To refresh all of them, run ${run('plan')}, answer the orders that it writes, and run ${run('apply')}`;
}

async function firstMissedByPlugin(
  stale: readonly AreaDrift[],
  deadline: number,
): Promise<AreaDrift | undefined> {
  for (const drift of stale.slice(0, MAX_ASKED)) {
    if (await willPluginMiss(drift, deadline)) return drift;
  }
  return stale[MAX_ASKED];
}
