import { execFileSync } from 'node:child_process';

/** The tests run the bundles, so they are built first. */
export function setup() {
  execFileSync(process.execPath, ['scripts/esbuild.mjs'], { stdio: 'inherit' });
}
