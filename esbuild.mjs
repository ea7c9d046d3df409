import path from 'node:path';
import { build } from 'esbuild';
import { copyGrammars, extractorHash } from './grammars.mjs';

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  define: { BUNDLE_DIR: '__dirname', EXTRACTOR_HASH: JSON.stringify(extractorHash()) },
  logLevel: 'warning',
};

await build({ ...common, entryPoints: ['src/cli.ts'] });
copyGrammars(path.join(import.meta.dirname, 'dist'));
