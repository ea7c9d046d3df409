import * as vscode from 'vscode';
import type { Area } from '../area/area';
import { bundledFile } from '../system/bundle';
import { UserError } from '../system/errors';
import { textOf } from '../system/json';
import { Owner } from './owner';
import type { Monitor } from './state/monitor';

const TASK_TYPE = 'ua-drift';

/** Runs the bundled CLI in a terminal, for work that needs an agent. An area has one run at a time. */
export class AgentRuns extends Owner {
  private readonly starting = new Set<string>();
  private readonly changed = this.own(new vscode.EventEmitter<void>());

  /** Fires when a run starts or ends. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly monitor: Monitor) {
    super();
    this.own(
      vscode.tasks.onDidEndTask(({ execution }) => {
        const dir = folderOf(execution);
        if (!dir) return;
        this.changed.fire();
        void monitor.check({ dir }, 'write');
      }),
    );
  }

  isRunning({ dir }: Area): boolean {
    return (
      this.starting.has(dir) || vscode.tasks.taskExecutions.some((execution) => folderOf(execution) === dir)
    );
  }

  assertIdle(area: Area): void {
    if (!this.isRunning(area)) return;
    const label = this.monitor.board.labelOf(area);
    throw new UserError(
      `An agent is already at work on ${label}. Let it finish, or quit it in its terminal.`,
    );
  }

  /** A task hands its arguments over as they are, where a shell would expand what it finds in a name. */
  async start(area: Area, title: string, args: readonly string[]): Promise<void> {
    this.assertIdle(area);
    const variable = [area.dir, ...args].find((text) => text.includes('${'));
    if (variable) {
      throw new UserError(
        `VS Code would take part of ${variable} for a variable. Run ua-drift in a terminal instead.`,
      );
    }
    const execution = new vscode.ProcessExecution(process.execPath, [bundledFile('cli.js'), ...args], {
      cwd: area.root,
      env: { ELECTRON_RUN_AS_NODE: '1' },
    });
    const name = `${title} ${this.monitor.board.labelOf(area)}`;
    const task = new vscode.Task(
      { type: TASK_TYPE, dir: area.dir },
      vscode.TaskScope.Workspace,
      name,
      'Graph Drift',
      execution,
      [],
    );
    task.presentationOptions = {
      focus: true,
      clear: true,
      echo: false,
      panel: vscode.TaskPanelKind.Dedicated,
    };
    this.starting.add(area.dir);
    try {
      await vscode.tasks.executeTask(task);
    } finally {
      this.starting.delete(area.dir);
      this.changed.fire();
    }
  }
}

function folderOf({ task: { definition } }: vscode.TaskExecution): string | undefined {
  return definition.type === TASK_TYPE ? textOf(definition.dir) : undefined;
}
