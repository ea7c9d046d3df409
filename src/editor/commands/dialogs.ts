import * as vscode from 'vscode';
import { messageOf, NeedsConsent } from '../../system/errors';
import { printable } from '../../system/text';
import { inEditorWords } from '../../worker/command-names';
import { TRUST_COMMAND } from '../../worker/words';
import { withoutLinks } from '../words';

/** Buttons, by title. */
export type Actions = Readonly<Record<string, () => unknown>>;

export const MANAGE_TRUST: Actions = {
  'Manage Workspace Trust': () => vscode.commands.executeCommand(TRUST_COMMAND),
};

/** Shows a notification, and does not wait for it. */
export function tell(
  level: 'Information' | 'Warning' | 'Error',
  message: string,
  actions: Actions = {},
): void {
  void vscode.window[`show${level}Message`](
    withoutLinks(inEditorWords(message)),
    ...Object.keys(actions),
  ).then(async (title) => {
    try {
      await actions[title ?? '']?.();
    } catch (error) {
      tell('Error', messageOf(error));
    }
  });
}

/** Asks in a dialog. Resolves with the button that was pressed, if one was. */
export function ask<T extends string>(
  question: string,
  lines: readonly string[],
  ...buttons: T[]
): Thenable<T | undefined> {
  const detail = lines.map((line) => printable(inEditorWords(line))).join('\n');
  return vscode.window.showInformationMessage(printable(question), { modal: true, detail }, ...buttons);
}

/** Does work that may stop for the user's yes, and again once it has that. Undefined after a no. */
export async function withConsent<T>(
  question: string,
  button: string,
  work: (consent: boolean) => Thenable<T>,
): Promise<T | undefined> {
  try {
    return await work(false);
  } catch (error) {
    if (!(error instanceof NeedsConsent)) throw error;
    return (await ask(question, [error.message], button)) ? work(true) : undefined;
  }
}

export function withProgress<T>(title: string, work: Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () => work);
}

/** A button that runs one of our commands. */
export function command(name: string, target?: object): () => Promise<void> {
  return async () => vscode.commands.executeCommand(`uaDrift.${name}`, target);
}
