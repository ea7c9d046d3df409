import path from 'node:path';
import type { Area } from '../../area/area';
import { hasGraph, inheritFolderName, listTwins } from '../../area/checkouts';
import { areasAround, areaToBuild, DEFAULT_DEPTH, findRoot, readingsOf } from '../../area/find';
import { withoutModel } from '../../refresh/pipeline';
import { writeStarterIgnore } from '../../refresh/starter-ignore';
import { startWork } from '../../refresh/start';
import { hasOwnOrTwin } from '../../refresh/work';
import { UserError } from '../../system/errors';
import { statOf } from '../../system/files';
import { areaArgument, commandLine } from '../../system/invocation';
import { printable } from '../../system/text';
import { readLeftOutLines } from '../print/exclusions';
import { type ExitCode, print } from '../print/output';
import { folderTable, shownPath } from '../print/pipeline';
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

/** The area that a folder is, or will be once it is built. */
export function areaToBe(typed: string): Area {
  const root = findRoot(process.cwd());
  const name = readingsOf(root, process.cwd(), typed).find((reading) =>
    statOf(path.join(root, reading))?.isDirectory(),
  );
  if (!name) throw new UserError(`${typed} is not a folder in ${root}.`);
  const area = areaToBuild(root, name);
  return inheritFolderName(area, listTwins(area)[0]);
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
