import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { readNames, readStats, remove, tempPathIn } from '../../system/files';
import type { Ending } from './run';

const KEPT_MS = 7 * 86_400_000;
/** The CLI starts a line with this when it tells of a failure. */
const ERROR_MARK = 'ua-drift: ';
/** What it says of an agent or a model that ran into the time limit. The log is all that a run leaves. */
const TIMED_OUT = /did not finish within \d+ s\.$/;
const STOP_LINE = 'Stopping, as you asked.';

/** The output of the runs that an editor started, one file a run. Every window and its successor can read it. */
export class RunLogs {
  constructor(private readonly folder: string) {}

  /** Makes a log for the process that `start` starts. */
  create<T extends { readonly pid?: number | undefined }>(dir: string, start: (output: number) => T): T {
    fs.mkdirSync(this.folder, { recursive: true });
    for (const file of readNames(this.folder).map((name) => path.join(this.folder, name)))
      if ((readStats(file)?.mtimeMs ?? 0) < Date.now() - KEPT_MS) remove(file);
    const unnamed = tempPathIn(this.folder);
    const output = fs.openSync(unnamed, 'a');
    try {
      const started = start(output);
      fs.renameSync(unnamed, this.pathOf(dir, started.pid ?? 0));
      return started;
    } finally {
      fs.closeSync(output);
    }
  }

  /** Undefined for a run that was started from a shell. */
  find(dir: string, pid: number): string | undefined {
    const file = this.pathOf(dir, pid);
    return readStats(file) && file;
  }

  private pathOf(dir: string, pid: number): string {
    return path.join(this.folder, `${createHash('sha1').update(dir).digest('hex').slice(0, 12)}-${pid}.log`);
  }
}

/** A log's whole lines. */
export async function readLines(log: string): Promise<string[]> {
  const text = await fs.promises.readFile(log, 'utf8').catch(() => '');
  return text.split('\n').slice(0, -1);
}

/** What a line says of a failure, if it tells of one. */
export function parseError(line: string): string | undefined {
  return line.startsWith(ERROR_MARK) ? line.slice(ERROR_MARK.length) : undefined;
}

/** Notes that the user has stopped a run, so that no window takes its end for a failure. */
export function noteStop(log: string): void {
  fs.appendFileSync(log, `${STOP_LINE}\n`);
}

/** How a run ended, by its output. Without an exit code, as for another window's run, any error counts. */
export function findEnding(lines: readonly string[], code?: number | null): Ending {
  const cause = lines.map(parseError).find((error) => error !== undefined);
  if (code === 0) return { kind: 'done' };
  if (lines.includes(STOP_LINE)) return { kind: 'stopped' };
  if (cause !== undefined)
    return { kind: 'failed', cause, ...(TIMED_OUT.test(cause) && { trouble: 'timeout' }) };
  if (code === undefined) return { kind: 'done' };
  return { kind: 'failed', cause: code === null ? 'The run was killed.' : 'A part of the work is left.' };
}
