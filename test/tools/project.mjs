import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..', '..');

export const inProject = (...segments) => path.join(ROOT, ...segments);

export const CLI = inProject('dist', 'cli.js');
