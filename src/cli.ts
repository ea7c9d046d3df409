#!/usr/bin/env node
import { runProgram } from './cli/commands';
import { createProgram } from './cli/program';
import { preferQuickExit } from './structure/tiering';

preferQuickExit();
void runProgram(createProgram(), process.argv.slice(2));
