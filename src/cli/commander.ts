import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_DEPTH } from '../area/locate';
import { codeOf, messageOf, UserError } from '../system/errors';
import { EXIT, type ExitCode, printError } from './print/output';

/** A program whose wrong calls exit 2 with the usage. */
export function newProgram(name: string, description: string): Command {
  return new Command(name).description(description).showHelpAfterError().exitOverride();
}

export function depthOption(): Option {
  return new Option('--depth <levels>', 'how far below the root to look for areas')
    .default(DEFAULT_DEPTH)
    .argParser(wholeNumber);
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}

/** Turns a function that returns an exit code into a command's action. */
export function action<A extends unknown[]>(
  run: (...args: A) => Promise<ExitCode>,
): (...args: A) => Promise<void> {
  return async (...args) => {
    process.exitCode = await run(...args);
  };
}

export async function runProgram(program: Command, args: readonly string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => undefined);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.unusable;
      return;
    }
    const expected = error instanceof UserError || codeOf(error) !== undefined;
    printError(messageOf(error));
    if (!expected && error instanceof Error) process.stderr.write(`${error.stack ?? ''}\n`);
    process.exitCode = EXIT.unusable;
  }
}
