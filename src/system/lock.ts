import { hash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, UserError } from './errors';
import { namesIn, remove, statOf } from './files';

const PATIENCE_MS = 20_000;
/** No holder needs this long. It frees the lock of another machine, or of a process id that was reused. */
const ABANDONED_MS = 5 * 60_000;

/**
 * Runs `work` while no one else holds the lock that `folder` stands for.
 *
 * Each contender leaves a claim named after its process, then looks for others, and backs off if it
 * sees a live one. A dead owner's claim is thus taken over at once and without a race, which lock
 * libraries that go by a file's age cannot do.
 */
export async function withLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  const host = hash('sha1', os.hostname()).slice(0, 8);
  const ours = `${host}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (;;) {
    fs.writeFileSync(path.join(folder, ours), '', { flag: 'wx' });
    try {
      const holder = namesIn(folder).find((claim) => claim !== ours && !clearIfDead(folder, claim, host));
      if (!holder) return await work();
      if (Date.now() > giveUpAt) {
        throw new UserError(`Another save holds ${path.join(folder, holder)}. Try again when it has ended.`);
      }
    } finally {
      remove(path.join(folder, ours));
    }
    await sleep(10 + Math.random() * 90);
  }
}

function clearIfDead(folder: string, claim: string, host: string): boolean {
  const file = path.join(folder, claim);
  const [, owner, pid] = /^([0-9a-f]{8})-(\d+)-/.exec(claim) ?? [];
  const abandoned = (statOf(file)?.mtimeMs ?? 0) < Date.now() - ABANDONED_MS;
  const dead = !owner || abandoned || (owner === host && !isRunning(Number(pid)));
  if (dead) remove(file);
  return dead;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
