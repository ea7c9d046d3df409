import type { Stats } from 'node:fs';

/** What must stay the same for a file to be taken as unread and unchanged. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.size}:${stats.ino}:${stats.mtimeMs}:${stats.ctimeMs}` : 'none';
}

/**
 * Whether a later write is sure to change the stamp. A file written within one tick of the file
 * system's clock before `now` could be written again in that tick, and look the same.
 */
export function isAtRest(stats: Stats, now: number): boolean {
  const coarseClock = stats.mtimeMs % 1000 === 0 && stats.ctimeMs % 10 === 0;
  return Math.max(stats.mtimeMs, stats.ctimeMs) < now - (coarseClock ? 2500 : 50);
}
