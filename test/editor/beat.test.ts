import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Beat, type Use } from '../../src/editor/state/beat';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each<[Use, number, number]>([
  ['busy', 0, 30],
  ['busy', 400, 6],
  ['quiet', 0, 4],
  ['none', 0, 0],
])('in %s use, with a look of %i ms, two minutes hold %i looks', async (use, lookMs, looks) => {
  const look = vi.fn(async () => void (lookMs && (await new Promise((done) => setTimeout(done, lookMs)))));
  const beat = new Beat(look, () => use);
  beat.plan();
  await vi.advanceTimersByTimeAsync(120_000);
  beat.dispose();
  await vi.advanceTimersByTimeAsync(120_000);
  expect(look).toHaveBeenCalledTimes(looks);
});
