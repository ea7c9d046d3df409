// `node test/editor/run.mjs [host|browser] [part of "group: test name"]`: the tests that need a real editor.
// Exits 0 on a pass, 1 on a failure, and 3 if tests were skipped for want of an editor or a browser.
import { runBundled } from './support/bundle.mjs';

process.exitCode = await runBundled('main');
