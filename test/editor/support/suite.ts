import { setTimeout as sleep } from 'node:timers/promises';

export type Tests<Context> = Record<string, (context: Context) => Promise<void>>;

const PATIENCE_MS = 60_000;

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

/** Runs the tests whose name holds `filter`, in order. Resolves with whether all passed. */
export async function runAll<Context>(
  tests: Tests<Context>,
  filter: string,
  around: (test: (context: Context) => Promise<void>, name: string) => Promise<void>,
) {
  let passed = true;
  for (const [name, test] of Object.entries(tests).filter(([name]) => name.includes(filter))) {
    try {
      await around(test, name);
      console.log(`  ✓ ${name}`);
    } catch (error) {
      passed = false;
      console.log(`  ✗ ${name}\n${String(error?.stack ?? error).replace(/^/gm, '      ')}`);
    }
  }
  return passed;
}
