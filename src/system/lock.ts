import { hash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, UserError } from './errors';
import { readNames, readStats, remove } from './files';

const PATIENCE_MS = 20_000;
const HEARTBEAT_MS = 30_000;
/** A claim that has not beaten for so long is another machine's that died, or its process id was reused. */
const ABANDONED_MS = 5 * 60_000;

/** Who holds a lock. */
export interface Holder {
  readonly pid: number;
  /** As from `Date.now()`. */
  readonly startedAt: number;
  /** It runs on this machine. */
  readonly here: boolean;
  readonly claim: string;
}

export interface LockOptions {
  readonly patienceMs?: number;
  /** What to say when patience has run out. */
  readonly refuse?: (holder: Holder) => string;
}

/**
 * Runs `work` while no one else holds the lock that `folder` stands for.
 *
 * Each contender leaves a claim named after its process, then looks for others, and backs off if it
 * sees a live one. A dead owner's claim is thus taken over at once and without a race, which lock
 * libraries that go by a file's age cannot do.
 */
export async function withLock<T>(
  folder: string,
  work: () => T | Promise<T>,
  options: LockOptions = {},
): Promise<T> {
  const {
    patienceMs = PATIENCE_MS,
    refuse = ({ claim }) => `Another save holds ${claim}. Try again when it has ended.`,
  } = options;
  const ours = path.join(
    folder,
    `${nameHost()}-${process.pid}-${randomBytes(4).toString('hex')}-${Date.now()}`,
  );
  const giveUpAt = Date.now() + patienceMs;
  const heartbeat = setInterval(
    () => fs.utimes(ours, new Date(), new Date(), () => undefined),
    HEARTBEAT_MS,
  ).unref();
  try {
    for (;;) {
      fs.writeFileSync(ours, '', { flag: 'wx' });
      const claims = readNames(folder).map((name) => path.join(folder, name));
      const holder = readHolders(folder).find(({ claim }) => claim !== ours);
      if (!holder) for (const dead of claims) if (dead !== ours && !readHolder(dead)) remove(dead);
      if (!holder) return await work();
      if (Date.now() > giveUpAt) throw new UserError(refuse(holder));
      remove(ours);
      await sleep(10 + Math.random() * 90);
    }
  } finally {
    clearInterval(heartbeat);
    remove(ours);
  }
}

/** Those who hold a lock or contend for it now, the earliest first. */
export function readHolders(folder: string): Holder[] {
  return readNames(folder)
    .flatMap((name) => readHolder(path.join(folder, name)) ?? [])
    .sort((a, b) => a.startedAt - b.startedAt);
}

/** Undefined if the claim is dead. */
function readHolder(claim: string): Holder | undefined {
  const [, host, pid, startedAt] = /^([0-9a-f]{8})-(\d+)-\w+(?:-(\d+))?/.exec(path.basename(claim)) ?? [];
  const beat = readStats(claim)?.mtimeMs ?? 0;
  const here = host === nameHost();
  if (!host || beat < Date.now() - ABANDONED_MS || (here && !isRunning(Number(pid)))) return undefined;
  return { pid: Number(pid), startedAt: Number(startedAt ?? beat), here, claim };
}

function nameHost(): string {
  return hash('sha1', os.hostname()).slice(0, 8);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
