import { styleText } from 'node:util';
import type { Log } from '../../system/log';
import { printable } from '../../system/text';

export type Tone = 'bold' | 'dim' | 'green' | 'yellow' | 'red' | 'cyan';

/** Exit codes: 1 says "not fresh" or "did not work"; 2 says "wrong call" or "cannot tell". */
export const EXIT = { ok: 0, failed: 1, unusable: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export const STDERR_LOG: Log = {
  debug: () => undefined,
  warn: (message) => printError(message),
};

export function print(...lines: readonly string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printError(message: string): void {
  process.stderr.write(`ua-drift: ${printable(message)}\n`);
}

/** Colour, only on a terminal. */
export function paint(tone: Tone, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(tone, text) : text;
}
