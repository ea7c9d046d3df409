import fc from 'fast-check';

/** Steps by name, each with the seed of its dice. */
export type History = readonly (readonly [step: string, seed: number])[];

/** A history from text such as `copy 505; sync 0`. */
export const parseHistory = (text: string): History =>
  text.split('; ').map((step) => [step.replace(/ \d+$/, ''), Number(step.split(' ').at(-1))]);

/**
 * Plays random histories, and shrinks the first that fails. LAWS_SEED and LAWS_RUNS search further, and
 * LAWS_HISTORY replays one that was printed.
 */
export async function checkHistories(
  steps: readonly string[],
  { runs, length }: { runs: number; length: number },
  play: (history: History) => Promise<void>,
) {
  const { LAWS_SEED = 1, LAWS_RUNS = runs, LAWS_HISTORY } = process.env;
  if (LAWS_HISTORY) return play(parseHistory(LAWS_HISTORY));
  const step = fc.tuple(fc.noShrink(fc.constantFrom(...steps)), fc.noShrink(fc.noBias(fc.nat(9999))));
  const history = fc
    .noBias(fc.array(step, { minLength: 1, maxLength: length, size: 'max' }))
    .map((all) => all.map((one) => one.join(' ')).join('; '));
  const property = fc.asyncProperty(history, (text) => play(parseHistory(text)));
  await fc.assert(property, { seed: Number(LAWS_SEED), numRuns: Number(LAWS_RUNS) });
}
