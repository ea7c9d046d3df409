import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import glob from 'fast-glob';
import { copyGrammars, extractorHash } from './grammars.mjs';

/** A digest of all that goes into the bundles. It keys the cache, so no build reads another's. */
function buildId() {
  const digest = createHash('sha1');
  for (const file of glob.sync(['src/**', 'package-lock.json'], { cwd: import.meta.dirname }).sort()) {
    digest.update(fs.readFileSync(path.join(import.meta.dirname, file)));
  }
  return digest.digest('hex').slice(0, 12);
}

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  define: {
    BUNDLE_DIR: '__dirname',
    BUILD_ID: JSON.stringify(buildId()),
    EXTRACTOR_HASH: JSON.stringify(extractorHash()),
  },
  logLevel: 'warning',
};

await build({ ...common, entryPoints: ['src/cli.ts'] });
await build({ ...common, entryPoints: ['src/extension.ts'], external: ['vscode'] });
copyGrammars(path.join(import.meta.dirname, 'dist'));
