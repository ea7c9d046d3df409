import { setTimeout as sleep } from 'node:timers/promises';

export type Tests<Context> = Record<string, (context: Context) => Promise<void>>;

export const PATIENCE_MS = 90_000;

/** Repeats assertions until they hold. The limit only ends a test that has failed. */
export async function eventually<T>(assertions: () => T | Promise<T>): Promise<T> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await assertions();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
      await sleep(100);
    }
  }
}

/** The tests whose full name, "group: name", holds one of the parts of `filter`, which `|` separates. */
export function select<Context>(groups: Record<string, Tests<Context>>, filter: string): Tests<Context> {
  const all = Object.entries(groups).flatMap(([group, tests]) =>
    Object.entries(tests).map(([name, test]) => [`${group}: ${name}`, test] as const),
  );
  return Object.fromEntries(all.filter(([name]) => filter.split('|').some((part) => name.includes(part))));
}

/** Runs tests in order. Resolves with whether all passed. */
export async function runAll<Context>(
  tests: Tests<Context>,
  around: (test: (context: Context) => Promise<void>, name: string) => Promise<void>,
) {
  let passed = true;
  for (const [name, test] of Object.entries(tests)) {
    const start = Date.now();
    try {
      await around(test, name);
      console.log(`  ✓ ${name} (${Math.round((Date.now() - start) / 1000)} s)`);
    } catch (error) {
      passed = false;
      console.log(`  ✗ ${name}\n${String(error?.stack ?? error).replace(/^/gm, '      ')}`);
    }
  }
  return passed;
}
