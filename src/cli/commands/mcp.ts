import { bundledFile } from '../../system/runtime/bundle';
import { runBundle } from '../../system/runtime/code-cache';
import { EXIT, type ExitCode } from '../print/output';

/** Starts the server, which runs until its input ends. Its SDK is large, so it has a bundle of its own. */
export function mcp(): ExitCode {
  runBundle(bundledFile('mcp.js'), undefined);
  return EXIT.ok;
}
