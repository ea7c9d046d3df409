// What F5 runs first: a build with source maps, and a new sample where .vscode/launch.json expects it.
import fs from 'node:fs';
import { buildProject, inProject } from './project.mjs';
import { createSample } from './sample.mjs';

const sample = inProject('.vscode-test', 'spokes');

buildProject('--debug');
fs.rmSync(sample, { recursive: true, force: true, maxRetries: 5 });
createSample(sample);
