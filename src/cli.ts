#!/usr/bin/env node
import { bundledFile, CLI_MAIN } from './system/runtime/bundle';
import { runBundle } from './system/runtime/code-cache';

const [command = ''] = process.argv.slice(2);
const runsOften =
  ['check', 'hook', 'notice', 'sync', 'refresh', 'find', 'show', 'impact'].includes(command) &&
  !process.argv.includes('--no-cache');
runBundle(bundledFile(CLI_MAIN), runsOften ? command : undefined);
