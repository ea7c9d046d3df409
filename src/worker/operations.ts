import type { Area } from '../area/area';
import { readRun } from '../area/run';
import { findingLines } from '../cli/commands/doctor';
import { checkAreas, type CheckOptions } from '../drift/check';
import { endSnooze, snooze } from '../drift/snooze';
import type { AreaDrift } from '../drift/types';
import { diagnose } from '../setup/doctor';
import { hooksProblem } from '../setup/health';
import { install, type InstallOptions, planInstall } from '../setup/install';
import { planUninstall, uninstall } from '../setup/uninstall';
import { dismissDamage } from '../update/repair';
import { undo } from '../update/undo';
import { writeStarterIgnore } from '../refresh/starter-ignore';
import { assessArea, assessAreas } from '../report/assess';
import { readImpact } from '../report/impact';
import type { AreaReport } from '../report/types';
import type { Log } from '../system/log';
import { type PageRequest, renderPage } from './report-page/content';
import { ASK_OPERATIONS } from './ask/operations';
import { withEditorCommand } from './command-names';
import { areaOfFolder, discover, type Folder } from './discovery';
import { addIgnoreRules, planIgnore, readIgnoreList, removeIgnoreRule, undoIgnoreEdit } from './ignoring';
import { readObjection, repair, sync } from './mending';
import { readOutdatedFiles } from './outdated';
import { pastText } from './past-text';
import { findConsoleNode, readProgram, readPrograms } from './programs';
import { quote, quoteRun, quoteWhole } from './quote';
import { triage } from './triage';
import { readUndoList } from './undo-list';
import { advisedWay, waysToRefresh } from './ways';

/** The worker's way back to whoever asked. */
export interface Caller {
  readonly log: Log;
  readonly onProgress: (done: number, total: number) => void;
}

/** All that the editor asks of the engine. Inputs and outputs cross threads, so they are plain data. */
export const OPERATIONS = {
  discover,

  areaOfFolder: (input: { folder: string; folders: readonly Folder[] }) => areaOfFolder(input.folder, input),

  triage,

  check: (input: { areas: readonly Area[]; options: Omit<CheckOptions, 'log'> }, { log }: Caller) =>
    checkAreas(input.areas, { ...input.options, log }),

  async assess(input: { drifts: readonly AreaDrift[]; restricted: boolean }, { onProgress }: Caller) {
    const { drifts, restricted } = input;
    const reports = await assessAreas(drifts, { restricted, onProgress });
    // Only the levels show that a snoozed edit has turned structural. A check by hash would snooze it again.
    const woken = reports.filter((report, index) => drifts[index]?.snoozed && !report.snoozed);
    if (!restricted) for (const { area } of woken) endSnooze(area);
    return reports;
  },

  impact: (input: { report: AreaReport; paths: string[]; restricted: boolean }) =>
    readImpact(input.report, input),

  reportPage: async (input: PageRequest & { drift: AreaDrift }) =>
    renderPage(await assessArea(input.drift, { restricted: input.restricted }), input),

  ...ASK_OPERATIONS,

  pastText,

  planIgnore,

  addIgnoreRules,

  readIgnoreList,

  removeIgnoreRule,

  undoIgnoreEdit,

  snooze: async (drift: AreaDrift) => snooze(await assessArea(drift)),

  endSnooze,

  advisedWay,

  waysToRefresh,

  quote,

  quoteRun,

  quoteWhole,

  readOutdatedFiles,

  readRuns: (areas: readonly Area[]) => areas.map((area) => ({ area, holder: readRun(area) })),

  writeStarterIgnore,

  readPrograms,

  readProgram,

  findConsoleNode,

  sync,

  readObjection,

  repair,

  dismissDamage,

  readUndoList,

  undo: (input: { area: Area; to: number; consent: boolean }) => undo(input.area, input),

  hooksProblem,

  planInstall: (input: { root: string; options: InstallOptions }) => planInstall(input.root, input.options),

  install: (input: { root: string; options: InstallOptions }) => install(input.root, input.options),

  planUninstall: (root: string) => planUninstall(root),

  uninstall: (root: string) => uninstall(root),

  async diagnose({ root, depth }: { root: string; depth: number }) {
    const findings = await diagnose(root, depth);
    return { findings, lines: findingLines(findings.map(withEditorCommand)) };
  },
};
