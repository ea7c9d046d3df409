import * as vscode from 'vscode';
import type { Engine } from '../engine/engine';
import type { HookHealth } from '../hook-health';
import type { ModelChoice } from '../models/choice';
import type { PastTexts } from '../past-texts';
import type { ReportPages } from '../report-page/pages';
import type { Runs } from '../runs/runs';
import type { Monitor } from '../state/monitor';
import type { AreaTree } from '../tree/area-tree';
import { BuildCommands } from './building';
import { FileCommands } from './files';
import { HookCommands } from './hooks';
import { IgnoreCommands } from './ignoring';
import { MendingCommands } from './mending';
import { Paying } from './paying';
import { RefreshingCommands } from './refreshing';
import type { Handlers } from './register';
import { RunCommands } from './running';
import { Consent } from './consent';
import { areaFor, isBuilt } from './targets';
import { UndoCommands } from './undoing';

const WALKTHROUGH = 'ua-drift.ua-drift#start';

interface Parts {
  readonly engine: Engine;
  readonly monitor: Monitor;
  readonly tree: AreaTree;
  readonly health: HookHealth;
  readonly output: () => vscode.OutputChannel;
  readonly pages: ReportPages;
  readonly pastTexts: PastTexts;
  readonly runs: Runs;
  readonly models: ModelChoice;
  readonly log: vscode.LogOutputChannel;
}

/** Every command. Those that are `acting` start a process or write a file. */
export function allCommands(parts: Parts): { looking: Handlers; acting: Handlers } {
  const { engine, monitor, tree, health, output, pages, pastTexts, runs, models, log } = parts;
  const { board } = monitor;
  const files = new FileCommands(monitor, pastTexts);
  const ignoring = new IgnoreCommands(engine, monitor);
  const consent = new Consent(engine, models);
  const running = new RunCommands(board, runs, consent);
  const undoing = new UndoCommands(engine, monitor, running);
  const mending = new MendingCommands(engine, monitor, undoing);
  const building = new BuildCommands(engine, board, runs, running, consent);
  const paying = new Paying(engine, runs, running, consent, mending);
  const refreshing = new RefreshingCommands(engine, board, running, paying, mending, building);
  const hooks = new HookCommands(engine, board, health, output);
  return {
    looking: {
      showAreas: () => tree.show(),
      showMore: (target) => tree.showMore(target),
      showLog: () => log.show(),
      showOutput: (target) => running.showOutput(target),
      showWalkthrough: () => vscode.commands.executeCommand('workbench.action.openWalkthrough', WALKTHROUGH),
      open: (target) => files.open(target),
      compare: (target) => files.compare(target),
      async check() {
        await vscode.window.withProgress({ location: { viewId: 'uaDrift.areas' } }, () =>
          monitor.checkAll('write'),
        );
        await health.check();
        if (board.statuses.length === 0) await tree.show();
      },
      async showReport(target) {
        const status = await areaFor(board, target, {
          question: 'Show the report of which area?',
          fits: isBuilt,
          otherwise: 'No area has a graph yet.',
        });
        if (status) await pages.show(status);
      },
    },
    acting: {
      refresh: (target) => refreshing.refresh(target),
      update: (target) => refreshing.update(target),
      refreshAll: () => refreshing.refreshAll(),
      reanalyse: (target) => refreshing.reanalyse(target),
      // A menu shows a command under one title, so these two are the same under others.
      addToGraph: (target) => refreshing.reanalyse(target),
      renewOutdated: (target) => refreshing.reanalyse(target, true),
      build: (target) => building.build(target),
      stop: (target) => running.stop(target),
      chooseModel: () => consent.choose({ cwd: board.layout.folders[0]?.root ?? '' }),
      ignoreFile: (target) => ignoring.ignore(target, 'file'),
      ignoreFolder: (target) => ignoring.ignore(target, 'folder'),
      showIgnoreRules: (target) => ignoring.showRules(target),
      accept: (target) => mending.accept(target),
      snooze: (target) => mending.snooze(target),
      unsnooze: (target) => mending.unsnooze(target),
      repair: (target) => mending.repair(target),
      dismissDamage: (target) => mending.dismissDamage(target),
      undo: (target) => undoing.undo(target),
      installHooks: (target) => hooks.install(target),
      uninstallHooks: (target) => hooks.uninstall(target),
      doctor: (target) => hooks.doctor(target),
    },
  };
}
