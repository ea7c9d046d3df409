// `npm run bench`.
import { buildProject } from './project.mjs';

buildProject();
await import('../bench/run.mjs');
