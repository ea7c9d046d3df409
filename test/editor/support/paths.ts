import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { tempFolder } from '../../support/repo';

export const PROJECT = path.resolve(__dirname, '../..');

export const programPath = (name: 'host-suite' | 'code-shim' | 'agent') => path.join(__dirname, `${name}.js`);

/** Packages the extension as `npm run package` does, and returns the .vsix. */
export function packageExtension() {
  const vsix = path.join(tempFolder(), 'ua-drift.vsix');
  execFileSync(process.execPath, [path.join(PROJECT, 'scripts/package.mjs'), vsix], { stdio: 'pipe' });
  return vsix;
}
