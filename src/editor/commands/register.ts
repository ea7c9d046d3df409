import * as vscode from 'vscode';
import { messageOf, UserError } from '../../system/errors';
import { isRestricted } from '../settings';
import { command, MANAGE_TRUST, tell } from './dialogs';

export type Handlers = Readonly<Record<string, (target: unknown) => unknown>>;

/**
 * Registers commands, by the part of their id after `uaDrift.`. A failure becomes a notification.
 *
 * @param ready A command may be what activates the extension, so each waits for the first check.
 */
export function registerCommands(
  { looking, acting }: { readonly looking: Handlers; readonly acting: Handlers },
  ready: Promise<void>,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const registrations = Object.entries({ ...looking, ...acting }).map(([name, handler]) =>
    vscode.commands.registerCommand(`uaDrift.${name}`, async (target: unknown) => {
      try {
        // The manifest greys these out, but a link or another extension can still call them.
        if (name in acting && isRestricted()) {
          const refusal =
            'The workspace is not trusted, so Graph Drift starts no process and writes nothing.';
          tell('Warning', refusal, MANAGE_TRUST);
          return;
        }
        if (name !== 'showLog' && name !== 'showAreas') await ready;
        await handler(target);
      } catch (error) {
        log.error(error instanceof Error && !(error instanceof UserError) ? error : messageOf(error));
        tell('Error', messageOf(error), error instanceof UserError ? {} : { 'Show log': command('showLog') });
      }
    }),
  );
  return vscode.Disposable.from(...registrations);
}
