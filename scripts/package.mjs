// `npm run package [-- <file>]`: builds, and writes the .vsix, by default to the project's root.
import fs from 'node:fs';
import path from 'node:path';
import { buildProject, inProject, ROOT } from './project.mjs';

const PAGE = 'dist/README.md';

/** The extension's page loads only absolute addresses, and the project has no public one to build them from. */
function withoutRelativeLinks(markdown) {
  return markdown
    .replace(/!\[[^\]]*\]\((?!https:)[^)]+\)|<img\b[^>]*>/g, '')
    .replace(/\[([^\]]+)\]\((?!\w+:|#)([^)]+)\)/g, '$1 (`$2`)');
}

buildProject();
const { createVSIX } = await import('@vscode/vsce');
const [file] = process.argv.slice(2);
const readme = fs.readFileSync(inProject('README.md'), 'utf8');
fs.writeFileSync(inProject(PAGE), withoutRelativeLinks(readme));
try {
  await createVSIX({
    cwd: ROOT,
    packagePath: file && path.resolve(file),
    readmePath: PAGE,
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  fs.rmSync(inProject(PAGE));
}
