import { commandLine } from '../system/programs/invocation';
import { allowV8Tuning } from '../system/runtime/v8-tuning';
import { runProgram } from './commander';
import { print } from './print/output';
import { createProgram } from './program';

async function main(args: readonly string[]): Promise<void> {
  await runProgram(createProgram(), args.length > 0 ? args : ['check', '--no-marker']);
  if (args.length === 0) print('', `All commands: ${commandLine('--help')}`);
}

allowV8Tuning();
void main(process.argv.slice(2));
