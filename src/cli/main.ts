import { allowV8Tuning } from '../system/v8-tuning';
import { runProgram } from './commander';
import { createProgram } from './program';

allowV8Tuning();
void runProgram(createProgram(), process.argv.slice(2));
