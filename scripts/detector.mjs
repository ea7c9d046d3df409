// The part of the build that makes the self-contained detector, which teams commit.
import fs from 'node:fs';
import path from 'node:path';
import { bundledPackages, packageNotice } from './notices.mjs';
import { inProject, readJson, ROOT } from './project.mjs';

const NAME = 'ua-stale-check';

// `install` and `doctor` know the file, and its release, by the second line.
const BANNER = `#!/usr/bin/env node
// Graph Drift (ua-drift) ${readJson(inProject('package.json')).version}
// Finds Understand-Anything knowledge graphs that are out of date, by hash. It spends no tokens and
// makes no network request. Run it bare to check now; --help lists its commands.
// This file is generated: \`ua-drift install --shared\` updates it. Its licences are at the end.
/* eslint-disable */
import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);`;

export const DETECTOR_BUNDLE = {
  entryPoints: { [NAME]: 'src/detector.ts' },
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  banner: { js: BANNER },
  legalComments: 'none',
  sourcemap: false,
  define: { BUNDLE_DIR: 'import.meta.dirname', WITH_PARSER: 'false' },
};

/** Gives the detector the licences of all that is in it, and puts its launcher beside it. */
export function finishDetector(outdir, result) {
  const notices = [ROOT, ...new Set(bundledPackages([result]))].map(packageNotice);
  const sections = [...new Set(notices.map(({ text }) => text))].map((text) => {
    const titles = notices.filter((notice) => notice.text === text).map(({ title }) => title);
    return `\n==== ${titles.join(', ')}\n\n${text}`;
  });
  const lines = sections.join('\n').split(/\r?\n/);
  const comment = lines.map((line) => `// ${line}`.trimEnd()).join('\n');
  fs.appendFileSync(path.join(outdir, `${NAME}.mjs`), `${comment}\n`);
  fs.copyFileSync(inProject('src', 'hooks', 'ua-drift.sh'), path.join(outdir, 'ua-drift.sh'));
}
