import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const WRITES = ['writeFileSync', 'renameSync', 'rmSync'];
/** A lock's claim is known to be dead by its process id, and ours lives on. The cache is of no account. */
const SPARED = /[\\/](lock|run|ua-drift-cache)[\\/]/;

/** Runs a command in this process as if it were killed after so many changes to the disk. False if it ended first. */
export async function killAt(step: number, command: () => unknown) {
  const originals = Object.fromEntries(WRITES.map((name) => [name, fs[name]]));
  const killed = new Error('killed');
  let steps = 0;
  for (const name of WRITES)
    fs[name] = (file, ...rest) => {
      if (!SPARED.test(String(file)) && steps++ >= step) throw killed;
      return originals[name](file, ...rest);
    };
  try {
    await command();
  } catch (error) {
    if (steps <= step) throw error;
    // What it had started must not write once the disk is back.
    await sleep(50);
  } finally {
    Object.assign(fs, originals);
  }
  return steps > step;
}
