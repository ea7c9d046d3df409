import { messageOf } from '../system/errors';
import { printable } from '../system/text';
import { EXIT, type ExitCode } from './print/output';

// Both count from the start of the process. The launcher ends it at 9 seconds.
const CHECK_MS = 7000;
const GIVE_UP_MS = 8000;

/**
 * Runs a command that git or an agent is waiting for. It exits 0 within 10 seconds, whatever happens.
 * @param work Gets the time, as from `Date.now()`, by which its checks must end.
 */
export async function unattended(
  work: (deadline: number) => Promise<void>,
  sayFailed: (cause: string) => void,
): Promise<ExitCode> {
  const elapsed = process.uptime() * 1000;
  const giveUp = (cause: string): never => {
    sayFailed(printable(cause));
    process.exit(EXIT.ok);
  };
  process.on('uncaughtException', (error) => giveUp(messageOf(error)));
  const timer = setTimeout(() => giveUp('the check ran out of time'), GIVE_UP_MS - elapsed);
  await work(Date.now() - elapsed + CHECK_MS).catch((error: unknown) =>
    sayFailed(printable(messageOf(error))),
  );
  clearTimeout(timer);
  return EXIT.ok;
}
