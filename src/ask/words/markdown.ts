import { groupBy } from '../../system/collections';
import { count, escapeMarkdown, someOf } from '../../system/text';
import type { Atlas } from '../atlas';
import { impact, type Reach } from '../impact';
import { findDependantLimits } from '../limits';
import { countReach, describeLimit } from './text';
import { clip, PLAIN_VOICE, type Voice } from './voice';

/** Beyond this, a diagram no longer fits a pull request's column. */
const MAX_BOXES = 16;
const MAX_CHANGED_BOXES = 6;
const MAX_NAMED = 10;

const VOICE: Voice = {
  code: (text) => escapeMarkdown(clip(text, 200)),
  prose: (text) => escapeMarkdown(clip(text, 600)),
  question: PLAIN_VOICE.question,
};

/** What a change to some files, given from the root, reaches. Undefined if none of them is there to ask about. */
export function renderReach(atlas: Atlas, files: readonly string[]): string | undefined {
  const changed = [...new Set(files.flatMap((file) => atlas.fileItem(file) ?? []))];
  if (changed.length === 0) return undefined;
  const reach = impact(atlas, changed);
  const list = (title: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`**${title}:** ${someOf(names.map(VOICE.code), MAX_NAMED)}`] : [];
  const dependants = reach.dependants.map(({ item }) => item);
  return [
    '### What the change reaches',
    `${count(changed.length, 'changed file')}. ${countReach(reach)}.`,
    ...(dependants.length > 0 ? [drawFiles(reach)] : []),
    ...list(
      'Endpoints reached',
      reach.endpoints.map(({ item }) => item.name),
    ),
    ...list(
      'Endpoints that may be reached too',
      reach.possibleEndpoints.map(({ name }) => name),
    ),
    ...list(
      'Tests to run',
      reach.tests.map(({ file }) => file.fromRoot),
    ),
    ...list(
      'Tests that may be reached too',
      reach.possibleTests.map(({ file }) => file.fromRoot),
    ),
    ...findDependantLimits(atlas, changed, dependants).map((limit) => describeLimit(limit, VOICE)),
  ].join('\n\n');
}

/** A Mermaid diagram of the nearest files, each with an arrow to a file that it depends on. Tests come last. */
function drawFiles({ origins, dependants }: Reach): string {
  const changed = new Set(origins.map(({ item }) => item.file.fromRoot));
  const byFile = groupBy(dependants, ({ item }) => item.file.fromRoot);
  const boxes = new Map<string, string>();
  const arrows = new Set<string>();
  const addBox = (file: string): string =>
    boxes.get(file) ?? (boxes.set(file, `n${boxes.size}`), `n${boxes.size - 1}`);
  let changedBoxes = 0;
  for (const { item, next } of dependants.toSorted(
    (a, b) => Number(a.item.file.isTest) - Number(b.item.file.isTest),
  )) {
    const [from, to] = [item.file.fromRoot, next.item.file.fromRoot];
    const opens = !boxes.has(to);
    if (from === to || (opens && (!changed.has(to) || changedBoxes === MAX_CHANGED_BOXES))) continue;
    if (boxes.size + Number(opens) + Number(!boxes.has(from)) > MAX_BOXES) continue;
    changedBoxes += Number(opens);
    arrows.add(`  ${addBox(from)} --> ${addBox(to)}`);
  }
  const left = [...byFile.keys()].filter((file) => !boxes.has(file)).length;
  return [
    '```mermaid',
    'flowchart RL',
    ...[...boxes].map(([file, id]) => `  ${id}["${toLabel(file)}"]${changed.has(file) ? ':::changed' : ''}`),
    ...arrows,
    '  classDef changed stroke-width:3px,font-weight:bold',
    '```',
    '',
    `Changed files are bold. An arrow reads "depends on".${left > 0 ? ` Not drawn: ${count(left, 'more file')}.` : ''}`,
  ].join('\n');
}

/** The end of a path. Mermaid reads `#35;` as a character, so none of it is taken for syntax. */
function toLabel(file: string): string {
  const short = file.length > 48 ? `…${file.slice(-47).replace(/^[\udc00-\udfff]/, '')}` : file;
  return short.replace(/[^\p{L}\p{N} ./…-]/gu, (sign) => `#${sign.codePointAt(0) ?? 32};`);
}
