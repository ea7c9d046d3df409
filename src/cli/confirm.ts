import { createInterface } from 'node:readline/promises';
import { NeedsConsent, UserError } from '../system/errors';
import { printable } from '../system/text';

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY;
}

/** Asks on the terminal. Anything but a yes is a no. */
export async function ask(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Returns only once the user has agreed to spend tokens. */
export async function confirmSpending({ yes }: { readonly yes?: boolean | undefined }): Promise<void> {
  if (yes) return;
  if (!canAsk())
    throw new UserError('This spends model tokens, and there is no terminal to ask in. Add --yes to agree.');
  if (!(await ask('This spends model tokens. Start?'))) throw new UserError('Nothing was started.');
}

/** Runs a command that may stop for the user's yes, and runs it again once it has that. */
export async function withConsent<T>(
  { yes }: { readonly yes?: boolean | undefined },
  run: (consent: boolean) => Promise<T>,
): Promise<T> {
  try {
    return await run(yes ?? false);
  } catch (error) {
    if (!(error instanceof NeedsConsent)) throw error;
    if (!canAsk()) throw new UserError(`${error.message} Nothing was changed. Add --yes to agree.`);
    if (!(await ask(`${printable(error.message)} Go on?`))) throw new UserError('Nothing was changed.');
    return run(true);
  }
}
