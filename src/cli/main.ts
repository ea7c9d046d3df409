import { preferQuickExit } from '../structure/tiering';
import { runProgram } from './commands';
import { createProgram } from './program';

preferQuickExit();
void runProgram(createProgram(), process.argv.slice(2));
