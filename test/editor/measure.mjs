// `node test/editor/measure.mjs`: times the packaged extension in code-server. A benchmark, not a test.
import { runBundled } from './support/bundle.mjs';

process.exitCode = await runBundled('measure/main');
