import path from 'node:path';
import { buildProject, inProject, runNode } from '../../../scripts/project.mjs';

/** Programs that an editor or a test starts by their file name. */
const PROGRAMS = { 'host-suite': 'host/index', 'code-shim': 'support/code-shim', agent: 'support/agent' };

/** Builds the product and a TypeScript program of test/editor/, runs that, and returns its exit code. */
export async function runBundled(program) {
  buildProject();
  const { build } = await import('esbuild');
  // Two levels below the project's root, as test/support/ is, whose paths are relative.
  const outdir = inProject('.vscode-test', 'editor');
  const entries = Object.entries({ ...PROGRAMS, program });
  await build({
    entryPoints: entries.map(([out, file]) => ({ out, in: inProject('test', 'editor', `${file}.ts`) })),
    outdir,
    bundle: true,
    packages: 'external',
    platform: 'node',
    sourcemap: 'inline',
    logLevel: 'warning',
  });
  return runNode('--enable-source-maps', path.join(outdir, 'program.js'), ...process.argv.slice(2));
}
