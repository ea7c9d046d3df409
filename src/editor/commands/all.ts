import * as vscode from 'vscode';
import type { AgentRuns } from '../agent-runs';
import type { Engine } from '../engine/engine';
import type { PastTexts } from '../past-texts';
import type { ReportPages } from '../report-page/pages';
import type { Monitor } from '../state/monitor';
import type { AreaTree } from '../tree/area-tree';
import { FileCommands } from './files';
import { MendingCommands } from './mending';
import { RefreshingCommands } from './refreshing';
import type { Handlers } from './register';
import { areaFor, isBuilt } from './targets';

interface Parts {
  readonly engine: Engine;
  readonly monitor: Monitor;
  readonly tree: AreaTree;
  readonly pages: ReportPages;
  readonly pastTexts: PastTexts;
  readonly runs: AgentRuns;
  readonly log: vscode.LogOutputChannel;
}

/** Every command. Those that are `acting` start a process or write a file. */
export function allCommands({ engine, monitor, tree, pages, pastTexts, runs, log }: Parts): {
  looking: Handlers;
  acting: Handlers;
} {
  const files = new FileCommands(engine, monitor, pastTexts);
  const mending = new MendingCommands(engine, monitor);
  const refreshing = new RefreshingCommands(engine, monitor, runs, mending);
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
      ignoreFile: (target) => files.ignore(target, 'file'),
      ignoreFolder: (target) => files.ignore(target, 'folder'),
      accept: (target) => mending.accept(target),
      snooze: (target) => mending.snooze(target),
      unsnooze: (target) => mending.unsnooze(target),
      repair: (target) => mending.repair(target),
      dismissDamage: (target) => mending.dismissDamage(target),
      undo: (target) => mending.undo(target),
    },
  };
}
