import path from 'node:path';

/** Set by the build: the folder that holds the running bundle. */
declare const BUNDLE_DIR: string;

/** The path of a file that ships beside the bundle, such as a grammar. */
export function bundledFile(...segments: string[]): string {
  return path.join(BUNDLE_DIR, ...segments);
}

/** The bundle that `cli.js` starts. */
export const CLI_MAIN = 'cli-main.js';
