import { build } from 'esbuild';

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  define: { BUNDLE_DIR: '__dirname' },
  logLevel: 'warning',
};

await build({ ...common, entryPoints: ['src/cli.ts'] });
