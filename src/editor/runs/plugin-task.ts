import * as vscode from 'vscode';
import type { Area } from '../../area/area';
import { bundledFile } from '../../system/runtime/bundle';
import { UserError } from '../../system/errors';
import type { Ending, Run } from './run';

const TASK_TYPE = 'ua-drift';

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
  task.presentationOptions = { focus: true, clear: true, echo: false, panel: vscode.TaskPanelKind.Dedicated };

  let stopped = false;
  const started = Promise.resolve(vscode.tasks.executeTask(task));
  const ended = new Promise<Ending>((resolve) => {
    const end = (ending: Ending): void => {
      listener.dispose();
      resolve(ending);
    };
    const listener = vscode.tasks.onDidEndTaskProcess(({ execution: { task: other }, exitCode }) => {
      if (other.definition.type !== TASK_TYPE || other.definition.dir !== area.dir) return;
      // A task that the user has killed has no exit code.
      if (stopped || exitCode === undefined) end({ kind: 'stopped' });
      else end(exitCode === 0 ? { kind: 'done' } : { kind: 'failed', cause: 'The plugin left work undone.' });
    });
    started.catch(() => end({ kind: 'failed', cause: 'Its terminal could not be opened.' }));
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
