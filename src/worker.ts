import { parentPort } from 'node:worker_threads';
import { serve } from './worker/serve';
import { bundledFile } from './system/runtime/bundle';

// The engine's advice names the running script as the command to run, and here that is the CLI.
process.argv[1] = bundledFile('cli.js');

parentPort?.on('message', serve);
