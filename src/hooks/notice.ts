import path from 'node:path';
import type { Area } from '../area/area';
import { DEFAULT_DEPTH } from '../area/locate';
import { pluginPrompt } from '../area/plugin';
import type { AreaDrift } from '../drift/types';
import { describeDamage, describeDrift, describeGaps, isSound } from '../drift/wording';
import { willPluginMiss } from '../refresh/plugin-misses';
import { spellAdvice } from '../report/advice';
import { assessAreas } from '../report/assess';
import type { AreaReport } from '../report/types';
import { uniqueBy } from '../system/collections';
import { anchoredArgument, commandLine, commandLineOf } from '../system/programs/invocation';
import { locateRepository } from '../system/git/repository';
import { count, printable } from '../system/text';

export const NOT_CHECKED =
  '[understand-anything] The knowledge graphs were not checked, and may be out of date';
const HEADING = '[understand-anything] These knowledge graphs are out of date:';
/** With the closing line break, a notice stays under 2,000 characters. */
const MAX_LENGTH = 1990;
const MAX_ADVICE = 1500;
const EXAMPLES = 3;
/** To advise on an area may take a parser and git processes. */
const MAX_ADVISED = 5;
/** What is kept back of the time limit, for the file that is being parsed. */
const SPARE_MS = 2000;
const ASK_FIRST = 'Ask the user before refreshing: it spends tokens.';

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

/** Whether an agent is told of an area. A snooze or a deleted marker silences drift, but never damage. */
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
  const gaps = describeGaps(drift).join(', ');
  return `  - ${clip(drift.area.name, 120)}: ${stateOf(drift, clip(cause, 200))}${gaps && ` (${gaps})`}`;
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

/** The notice's closing lines. Their commands name a real area, so that they run as printed. */
async function adviceFor(drifts: SomeDrifts, options: NoticeOptions): Promise<string> {
  const reports = await assessAreas(drifts.slice(0, MAX_ADVISED), { deadline: options.deadline - SPARE_MS });
  const cli = await options.fullCli();
  const steps = await Promise.all(
    uniqueBy(reports, ({ advice }) => advice.step).map((report) => describeAdvice(report, cli, options)),
  );
  const isOnlyDamage = drifts.every((drift) => drift.state === 'fresh' && !drift.degraded);
  const caution = isOnlyDamage ? [] : ['Do not trust the graph for those files; read the files themselves.'];
  const depth = options.depth > DEFAULT_DEPTH ? ['--depth', String(options.depth)] : [];
  const recheck = `Check again afterwards, which clears the marker: \`${commandLine('check', ...depth)}\``;
  const asking =
    cli === undefined || isOnlyDamage
      ? []
      : [
          `You can ask the graph for free, with today's facts: ${commandLineOf(cli, 'find')} <words>, or show or impact <name>`,
        ];
  const ending = [
    recheck,
    ...(drifts.length > 1 ? ['For another area, put its name in these commands.'] : []),
  ];
  const all = steps.flatMap(({ lines, alternative = [] }) => [...lines, ...alternative]);
  // An editor's Node and our script may both have long paths, so the least needed commands give way.
  const fitting = [
    [...caution, ...asking, ...all, ...ending],
    [...caution, ...all, ...ending],
    [...caution, ...steps.flatMap(({ lines }) => lines), ...ending],
    [...caution, ASK_FIRST, recheck],
  ].find((lines) => lines.join('\n').length <= MAX_ADVICE);
  return (fitting ?? [...caution, ASK_FIRST]).join('\n');
}

/** The advice in words for an agent, which answers a refresh's orders itself. */
async function describeAdvice(
  report: AreaReport,
  cli: string | undefined,
  { cwd, deadline }: NoticeOptions,
): Promise<{ lines: string[]; alternative?: string[] }> {
  const { area, advice } = report;
  const run = (command: string, ...flags: string[]): string =>
    `\`${commandLineOf(cli ?? process.argv[1] ?? '', command, anchoredArgument(area), ...flags)}\``;
  const command = spellAdvice(report, run);
  if (!command) return { lines: [] };
  if (advice.step === 'plugin') return { lines: [ASK_FIRST, `Refresh with the plugin: ${command}`] };
  if (advice.step !== 'refresh' && (cli !== undefined || advice.step === 'repair'))
    return { lines: [`This is free, and needs no model: ${command}`] };
  const warning = (await willPluginMiss(report, deadline)) ? ', which can miss some of these files' : '';
  const plugin = [
    `with the plugin${warning}: ${pluginPrompt(area.name)}`,
    ...pluginCaveats(area, cwd),
    `After a refresh by the plugin, restore what it lost: ${run('repair')}`,
  ].join('\n');
  if (cli === undefined)
    return {
      lines: [
        'The Graph Drift extension or CLI can update the facts for free.',
        ASK_FIRST,
        `Refresh ${plugin}`,
      ],
    };
  return {
    lines: [
      `To update the facts for free, leaving the summaries: ${run('sync', '--all')}`,
      ASK_FIRST,
      `To refresh, run ${run('plan')}, answer the orders that it writes, and run ${run('apply')}`,
    ],
    alternative: [`Or refresh ${plugin}`],
  };
}

function pluginCaveats({ root }: Area, cwd: string): string[] {
  const repository = locateRepository(root);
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
