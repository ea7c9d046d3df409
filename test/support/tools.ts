import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import which from 'which';
import { tempFolder } from './repo';

/** A program from the folder that `.ci/run` installs into, or else from PATH. */
function findTool(name: string) {
  const prefix = process.env.TEST_TOOLS_PREFIX;
  return which.sync(name, { nothrow: true, ...(prefix && { path: path.join(prefix, 'bin') }) }) ?? undefined;
}

/** A test that needs another program. Where that is missing it says so and is skipped, but not under `.ci/run`. */
export function testWith(
  name: string,
  title: string,
  run: (program: string, lacks: (what: string) => never) => unknown,
) {
  test(title, async ({ skip }) => {
    const lacks = (what: string): never => {
      if (process.env.TEST_TOOLS_PREFIX) throw new Error(`${what} is not in TEST_TOOLS_PREFIX`);
      console.warn(`SKIPPED, since ${what} is not on PATH (.ci/run installs it): ${title}`);
      return skip();
    };
    await run(findTool(name) ?? lacks(name), lacks);
  });
}

/** The present PATH, with this one program before all others. */
export function pathLedBy(program: string) {
  if (process.platform === 'win32') return `${path.dirname(program)};${process.env.PATH}`;
  const folder = tempFolder();
  fs.symlinkSync(program, path.join(folder, path.basename(program)));
  return `${folder}:${process.env.PATH}`;
}
