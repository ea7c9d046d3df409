// Builds dist/. With --debug, the bundles are readable and have source maps.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';
import glob from 'fast-glob';
import { sharedBuiltins, sharedVscode } from './builtins.mjs';
import { DETECTOR_BUNDLE, finishDetector } from './detector.mjs';
import { copyGrammars, GRAMMAR_PACKAGES, grammarNotices, READER_BUNDLES } from './grammars.mjs';
import { bundledPackages, packageNotice, writeNotices } from './notices.mjs';
import { inProject, ROOT } from './project.mjs';
import { compileQueries } from './queries.mjs';

/** What each bundle sets beyond the common options. */
const BUNDLES = [
  DETECTOR_BUNDLE,
  READER_BUNDLES,
  // cli.js compiles the other two as plain scripts, in which import() does not work.
  {
    entryPoints: { cli: 'src/cli.ts', 'cli-main': 'src/cli/main.ts', mcp: 'src/mcp.ts' },
    supported: { 'dynamic-import': false },
    plugins: [sharedBuiltins],
  },
  {
    entryPoints: ['src/extension.ts', 'src/worker.ts', 'src/outliner.ts'],
    plugins: [sharedBuiltins, sharedVscode],
  },
];

const DIST = inProject('dist');
const debug = process.argv.includes('--debug');

/** A digest of all that goes into the bundles. It keys the cache, so no build reads another's. */
function buildId() {
  const digest = createHash('sha1');
  for (const file of glob.sync(['src/**', 'package-lock.json'], { cwd: ROOT }).sort()) {
    digest.update(fs.readFileSync(inProject(file)));
  }
  return digest.digest('hex').slice(0, 12);
}

const common = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: !debug,
  sourcemap: debug,
  metafile: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: DIST,
  define: {
    BUNDLE_DIR: '__dirname',
    WITH_PARSER: 'true',
    BUILD_ID: JSON.stringify(buildId()),
  },
  logLevel: 'warning',
};

// All of dist/ ships, so nothing of an earlier build may stay.
fs.rmSync(DIST, { recursive: true, force: true, maxRetries: 5 });
const results = await Promise.all(
  BUNDLES.map((bundle) => build({ ...common, ...bundle, define: { ...common.define, ...bundle.define } })),
);
copyGrammars(DIST);
await compileQueries(DIST);
finishDetector(DIST, results[BUNDLES.indexOf(DETECTOR_BUNDLE)]);
const copied = ['web-tree-sitter', ...GRAMMAR_PACKAGES].map((name) => inProject('node_modules', name));
writeNotices(DIST, [...[...bundledPackages(results), ...copied].map(packageNotice), ...grammarNotices()]);
