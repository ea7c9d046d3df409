import * as vscode from 'vscode';
import type { Area } from '../../area/area';
import { bundledFile } from '../../system/runtime/bundle';
import { UserError } from '../../system/errors';
import type { Ending, Run } from './run';

const TASK_TYPE = 'ua-drift';
const NOT_STARTED: Ending = { kind: 'failed', cause: "The plugin's run could not be started." };

/**
 * Runs the CLI in a real terminal, as the plugin's agent is one that the user types into. A task hands its
 * arguments over as they are, where a shell would expand what it finds in a name.
 */
export function startPluginTask(area: Area, name: string, node: string, args: readonly string[]): Run {
  const variable = [area.dir, ...args].find((text) => text.includes('${'));
  if (variable)
    throw new UserError(
      `VS Code would take part of ${variable} for a variable. Choose another way to refresh.`,
    );
  const execution = new vscode.ProcessExecution(node, [bundledFile('cli.js'), ...args], {
    cwd: area.root,
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const definition = { type: TASK_TYPE, dir: area.dir };
  const task = new vscode.Task(definition, vscode.TaskScope.Workspace, name, 'Graph Drift', execution, []);
  // Where a reused terminal fails to start the process, VS Code never says that the task has ended.
  task.presentationOptions = { focus: true, echo: false, panel: vscode.TaskPanelKind.New };

  let stopped = false;
  let pid: number | undefined;
  const started = Promise.resolve(vscode.tasks.executeTask(task));
  const ended = new Promise<Ending>((resolve) => {
    const isOurs = ({ task: { definition: other } }: vscode.TaskExecution): boolean =>
      other.type === TASK_TYPE && other.dir === area.dir;
    const end = (ending: Ending): void => {
      listeners.dispose();
      resolve(stopped ? { kind: 'stopped' } : ending);
    };
    const listeners = vscode.Disposable.from(
      // It fires for a process that failed to start too, with no id.
      vscode.tasks.onDidStartTaskProcess((event) => {
        if (isOurs(event.execution)) pid = event.processId;
      }),
      vscode.tasks.onDidEndTaskProcess((event) => {
        if (isOurs(event.execution)) end(pid ? toEnding(event.exitCode) : NOT_STARTED);
      }),
    );
    started.catch(() => end(NOT_STARTED));
  });
  return {
    startedAt: Date.now(),
    asksModel: false,
    ended,
    stop() {
      stopped = true;
      void started.then((running) => running.terminate());
    },
    showOutput: () => vscode.window.terminals.findLast((terminal) => terminal.name.includes(name))?.show(),
  };
}

function toEnding(exitCode: number | undefined): Ending {
  // A task that the user has killed has no exit code.
  if (exitCode === undefined) return { kind: 'stopped' };
  return exitCode === 0 ? { kind: 'done' } : { kind: 'failed', cause: 'The plugin left work undone.' };
}
