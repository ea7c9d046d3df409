import type { Area } from '../../area/area';
import { hasGraph } from '../../area/checkouts';
import { areasAround, DEFAULT_DEPTH } from '../../area/locate';
import { withoutModel } from '../../refresh/pipeline';
import { writeStarterIgnore } from '../../refresh/starter-ignore';
import { startWork } from '../../refresh/start';
import { hasOwnOrTwin } from '../../refresh/work';
import { UserError } from '../../system/errors';
import { areaArgument, commandLine } from '../../system/programs/invocation';
import { printable } from '../../system/text';
import { readLeftOutLines } from '../print/exclusions';
import { type ExitCode, print } from '../print/output';
import { folderTable, shownPath } from '../print/pipeline';
import { areaToBe } from '../selection';
import { type AgentFlags, refreshWithAgent, save } from './refresh-agent';

export interface BuildFlags extends AgentFlags {
  /** False with `--no-agent`. */
  readonly agent: boolean;
}

export async function build(folder: string, flags: BuildFlags): Promise<ExitCode> {
  const area = areaToBe(folder);
  if (hasGraph(area) && !flags.full) {
    const refresh = commandLine('refresh', areaArgument(area), '--with', 'agent');
    throw new UserError(
      `${area.name} already has a graph. Add --full to replace it, or update it: ${refresh}`,
    );
  }
  await prepare(area, flags);
  if (flags.agent) return refreshWithAgent(area, flags, { build: true });
  const work = await startWork(area, { full: true });
  print(...folderTable(work), '');
  return save(work, withoutModel(work));
}

/** Readies a folder for its first graph. */
export async function prepare(area: Area, { full }: Pick<AgentFlags, 'full'>): Promise<void> {
  if (full || !hasGraph(area)) for (const line of await readLeftOutLines(area)) print(line);
  if (hasOwnOrTwin(area)) return;
  const outer = areasAround(area.root, area.name).find(({ name }) => name !== area.name);
  if (outer)
    print(printable(`${area.name} lies inside the area ${outer.name}, and gets a first graph of its own.`));
  const starter = await writeStarterIgnore(area);
  if (starter) print(`Wrote ${shownPath(starter)}. List there what the graph should leave out.`);
  const depth = area.name.split('/').length;
  if (depth > DEFAULT_DEPTH)
    print(`This folder lies so deep that \`check\` and \`install\` need --depth ${depth}.`);
}
