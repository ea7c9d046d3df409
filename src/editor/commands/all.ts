import * as vscode from 'vscode';
import type { AgentRuns } from '../agent-runs';
import type { Engine } from '../engine/engine';
import type { HookHealth } from '../hook-health';
import type { PastTexts } from '../past-texts';
import type { ReportPages } from '../report-page/pages';
import type { Monitor } from '../state/monitor';
import type { AreaTree } from '../tree/area-tree';
import { FileCommands } from './files';
import { HookCommands } from './hooks';
import { IgnoreCommands } from './ignoring';
import { MendingCommands } from './mending';
import { RefreshingCommands } from './refreshing';
import type { Handlers } from './register';
import { areaFor, isBuilt } from './targets';

interface Parts {
  readonly engine: Engine;
  readonly monitor: Monitor;
  readonly tree: AreaTree;
  readonly health: HookHealth;
  readonly output: () => vscode.OutputChannel;
  readonly pages: ReportPages;
  readonly pastTexts: PastTexts;
  readonly runs: AgentRuns;
  readonly log: vscode.LogOutputChannel;
}

/** Every command. Those that are `acting` start a process or write a file. */
export function allCommands({ engine, monitor, tree, health, output, pages, pastTexts, runs, log }: Parts): {
  looking: Handlers;
  acting: Handlers;
} {
  const files = new FileCommands(monitor, pastTexts);
  const ignoring = new IgnoreCommands(engine, monitor);
  const mending = new MendingCommands(engine, monitor);
  const refreshing = new RefreshingCommands(engine, monitor, runs, mending);
  const hooks = new HookCommands(engine, monitor.board, health, output);
  return {
    looking: {
      showAreas: () => tree.show(),
      showMore: (target) => tree.showMore(target),
      showLog: () => log.show(),
      open: (target) => files.open(target),
      compare: (target) => files.compare(target),
      async check() {
        await vscode.window.withProgress({ location: { viewId: 'uaDrift.areas' } }, () =>
          monitor.checkAll('write'),
        );
        await health.check();
        if (monitor.board.statuses.length === 0) await tree.show();
      },
      async showReport(target) {
        const status = await areaFor(monitor.board, target, {
          question: 'Show the report of which area?',
          fits: isBuilt,
          otherwise: 'No area has a graph yet.',
        });
        if (status) await pages.show(status);
      },
    },
    acting: {
      refresh: (target) => refreshing.refresh(target),
      build: (target) => refreshing.build(target),
      ignoreFile: (target) => ignoring.ignore(target, 'file'),
      ignoreFolder: (target) => ignoring.ignore(target, 'folder'),
      showIgnoreRules: (target) => ignoring.showRules(target),
      accept: (target) => mending.accept(target),
      snooze: (target) => mending.snooze(target),
      unsnooze: (target) => mending.unsnooze(target),
      repair: (target) => mending.repair(target),
      dismissDamage: (target) => mending.dismissDamage(target),
      undo: (target) => mending.undo(target),
      installHooks: (target) => hooks.install(target),
      uninstallHooks: (target) => hooks.uninstall(target),
      doctor: (target) => hooks.doctor(target),
    },
  };
}
