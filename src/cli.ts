#!/usr/bin/env node
import { runProgram } from './cli/commands';
import { createProgram } from './cli/program';

void runProgram(createProgram(), process.argv.slice(2));
