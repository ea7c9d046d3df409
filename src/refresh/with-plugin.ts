import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Area, areaAt, META_FILE } from '../area/area';
import { parseEdition, readDataFiles, readGraph, versionId, versionOf } from '../area/data-files';
import { pluginPrompt } from '../area/plugin';
import { addNotes, MID_REFRESH, takeSnapshot } from '../area/snapshots';
import type { Damage } from '../graph/damage';
import type { Graph } from '../graph/model';
import { faultsOf } from '../graph/validate';
import { dismissDamage, repairArea, type RepairResult } from '../update/repair';
import { isBroken, whileLocked } from '../update/save-files';
import { reportOn } from '../report/assess';
import type { AreaReport } from '../report/types';
import { messageOf } from '../system/errors';
import { readStats } from '../system/files';
import { runInTerminal } from '../system/programs/process';
import { stampOf } from '../system/stamp';
import type { AgentCommand } from './agent-command';

const POLL_MS = 300;

export interface PluginRefresh {
  /** Null if a signal ended the agent. */
  readonly agentExit: number | null;
  /** Whether the agent wrote a graph or fingerprints at all. */
  readonly touched: boolean;
  readonly repaired: Damage | null;
  /** Why the graph that the agent left cannot be used. */
  readonly broken: string | null;
  /** Faults that the graph did not have before. */
  readonly newFaults: readonly string[];
  readonly report: AreaReport;
}

/**
 * Runs the plugin in an agent, between a snapshot and a repair. The caller has repaired any earlier damage,
 * and has the user's yes.
 */
export async function refreshWithPlugin(
  area: Area,
  agent: AgentCommand,
  full: boolean,
): Promise<PluginRefresh> {
  const files = readDataFiles(area);
  const notes = { paidSince: Date.now(), broken: isBroken(area, files) };
  const snapshot = await whileLocked(area, () => takeSnapshot(area, files, 'refresh', notes));
  const before = tryReadGraph(area);
  const oldMeta = readMetaStamp(area);
  const repairs: RepairResult[] = [];
  const repair = async (): Promise<void> => {
    // A rebuild owes the old graph nothing, provided that it was one, and got as far as meta.json.
    const rebuilt =
      full && readMetaStamp(area) !== oldMeta && !isDeepStrictEqual(readGraph(area)?.nodes, before?.nodes);
    if (rebuilt) await dismissDamage(area);
    // A file that is cut off may still be being written. At the end, the user decides what becomes of it.
    parseEdition(area, readDataFiles(area));
    repairs.push(await repairArea(area, MID_REFRESH));
  };

  const running = new AbortController();
  // An interactive agent stays open after its work. If this repair fails, the one at its exit says why.
  const watching = whenMetaLands(area, running.signal, () => repair().catch(() => undefined));
  const agentExit = await runAgent(area, agent, full).finally(async () => {
    running.abort();
    await watching;
  });

  const broken = await repair().then(() => null, messageOf);
  addNotes(area, snapshot, { after: versionId(versionOf(readDataFiles(area))) });
  const after = tryReadGraph(area);
  const oldFaults = new Set(before && faultsOf(before));
  const report = await reportOn(areaAt(area.root, area.name), { markers: 'write' });
  return {
    agentExit,
    touched: report.version !== snapshot.version && report.state !== 'unbuilt',
    repaired: totalOf(repairs.flatMap((result) => result.repaired ?? [])),
    broken: report.state === 'unbuilt' && !before ? null : broken,
    newFaults: after ? faultsOf(after).filter((fault) => !oldFaults.has(fault)) : [],
    report,
  };
}

async function runAgent(area: Area, { program, args }: AgentCommand, full: boolean): Promise<number | null> {
  // Ctrl-C is meant for the agent. We must outlive it, to repair what it leaves.
  const ignore = (): void => undefined;
  process.on('SIGINT', ignore);
  try {
    // In a linked worktree the plugin would otherwise write to the main checkout.
    const env = { ...process.env, UNDERSTAND_NO_WORKTREE_REDIRECT: '1', ELECTRON_RUN_AS_NODE: undefined };
    return await runInTerminal(program, [...args, pluginPrompt(area.name, { full })], {
      cwd: area.root,
      env,
    });
  } finally {
    process.off('SIGINT', ignore);
  }
}

/** The plugin writes meta.json last. Polling needs no folder to exist, and works on every file system. */
async function whenMetaLands(area: Area, stop: AbortSignal, react: () => Promise<void>): Promise<void> {
  let handled = readMetaStamp(area);
  let previous = handled;
  while (await sleep(POLL_MS, true, { signal: stop }).catch(() => false)) {
    const current = readMetaStamp(area);
    if (current !== handled && current === previous) {
      await react();
      handled = current;
    }
    previous = current;
  }
}

function readMetaStamp(area: Area): string {
  return stampOf(readStats(path.join(area.dataDir, META_FILE)));
}

function tryReadGraph(area: Area): Graph | undefined {
  try {
    return readGraph(area);
  } catch {
    return undefined;
  }
}

function totalOf(damages: readonly Damage[]): Damage | null {
  if (damages.length === 0) return null;
  return {
    skippedFiles: [...new Set(damages.flatMap((damage) => damage.skippedFiles))],
    lostEdges: damages.flatMap((damage) => damage.lostEdges),
    targetGone: damages.flatMap((damage) => damage.targetGone),
    lostFiles: [...new Set(damages.flatMap((damage) => damage.lostFiles))],
  };
}
