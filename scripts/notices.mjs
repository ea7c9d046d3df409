// The part of the build that credits others' code.
import fs from 'node:fs';
import path from 'node:path';
import { inProject, readJson } from './project.mjs';

const RULE = '='.repeat(80);

/** The folders of the packages whose code is in these esbuild results. */
export function bundledPackages(results) {
  const inputs = results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap((output) => Object.keys(output.inputs));
  return inputs
    .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [])
    .map((folder) => inProject(folder));
}

/** A package's name, version and licence text. One without the text fails the build. */
export function packageNotice(folder) {
  const { name, version } = readJson(path.join(folder, 'package.json'));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but ${folder} has no licence file.`);
  const text = files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8').trim()).join('\n\n');
  return { title: `${name} ${version}`, text };
}

export function writeNotices(outdir, notices) {
  const sections = new Set(notices.map(({ title, text }) => `${RULE}\n${title}\n${RULE}\n\n${text}\n`));
  fs.writeFileSync(
    path.join(outdir, 'THIRD-PARTY-NOTICES.txt'),
    ['Graph Drift ships with the following software, under these terms.\n', ...[...sections].sort()].join(
      '\n',
    ),
  );
}
