// The editor's rules go into the data folder's ignore file. The one in the area is itself in scope, so
// that editing it would be new drift.
import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { type Area, dataPath, IGNORE_FILE, rootPath } from '../area/area';
import { readDataFile } from '../area/data-files';
import { readIgnoreRules, writeRule } from '../area/scope/ignore-rules';
import { filesInScope } from '../area/scope/listing';
import type { AreaDrift } from '../drift/types';
import { decodeText } from '../system/encoding';
import { UserError } from '../system/errors';
import { remove, writeFile } from '../system/files';

export interface IgnoreRequest {
  readonly drift: AreaDrift;
  /** A file or a folder, from the area. */
  readonly target: string;
  readonly kind: 'file' | 'folder';
}

export interface IgnorePlan {
  readonly rules: readonly string[];
  /** How many of the graph's files the rules hide. */
  readonly hidden: number;
}

/** The ignore file's text before and after an edit; undefined where there is no file. */
export interface IgnoreEdit {
  readonly area: Area;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** The rules that take a file or a folder out of scope. */
export async function planIgnore({ drift, target, kind }: IgnoreRequest): Promise<IgnorePlan> {
  const isCovered = (file: string): boolean =>
    kind === 'file' ? file === target : file.startsWith(`${target}/`);
  // The graph knows a moved file by its old path, which would be left behind as a deleted file.
  const origins = drift.changes
    .filter((change) => isCovered(change.path))
    .flatMap((change) => change.from ?? []);
  const inGraph = new Set(await filesInScope(drift.area));
  for (const file of drift.uncovered) inGraph.delete(file);
  for (const change of drift.changes) {
    if (change.graphHash === null && change.kind === 'added') inGraph.delete(change.path);
    else inGraph.add(change.path);
  }
  const outside = origins.filter((file) => !isCovered(file));
  return {
    rules: [writeRule(target) + (kind === 'folder' ? '/' : ''), ...outside.map(writeRule)],
    hidden: [...inGraph].filter(isCovered).length,
  };
}

/** Adds rules that are meant to exclude `file`. If a later rule takes it back in, that is named instead. */
export function addIgnoreRules(input: { area: Area; rules: readonly string[]; file: string }): IgnoreEdit {
  const { area, rules, file } = input;
  const edit = editIgnoreFile(area, (text) => {
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    const separator = text === '' || text.endsWith('\n') ? '' : newline;
    return text + separator + rules.map((rule) => rule + newline).join('');
  });
  const now = readIgnoreRules(area);
  if (now.excludes(file)) return edit;
  undoIgnoreEdit(edit);
  const keeper = now.findRule(file);
  throw new UserError(
    now.problem ??
      `${file} is not ignored: the rule ${keeper?.text ?? ''} in ${keeper?.origin?.file ?? ''} keeps it. Remove that first.`,
  );
}

/** The rules of the data folder's ignore file. */
export function readIgnoreList(area: Area): string[] {
  const lines = readText(area)?.split(/\r?\n/) ?? [];
  return [...new Set(lines.filter((line) => line.trim() !== '' && !line.startsWith('#')))];
}

export function removeIgnoreRule({ area, rule }: { area: Area; rule: string }): IgnoreEdit {
  return editIgnoreFile(area, (text) =>
    text
      .split(/(?<=\n)/)
      .filter((line) => line.replace(/\r?\n$/, '') !== rule)
      .join(''),
  );
}

/** Takes an edit back. False if the file has changed since, and is left as it is. */
export function undoIgnoreEdit({ area, before, after }: IgnoreEdit): boolean {
  if (readText(area) !== after) return false;
  writeText(area, before);
  return true;
}

function editIgnoreFile(area: Area, change: (text: string) => string): IgnoreEdit {
  const before = readText(area);
  const after = change(before ?? '');
  writeText(area, after);
  return { area, before, after };
}

function readText(area: Area): string | undefined {
  const bytes = readDataFile(area, IGNORE_FILE);
  const text = bytes && decodeText(bytes);
  // Written back, its accents would be lost.
  if (bytes && text?.includes('\ufffd') && !isUtf8(bytes)) {
    const file = rootPath(area, dataPath(area, IGNORE_FILE));
    throw new UserError(`${file} is not UTF-8. Save it as UTF-8, and try again.`);
  }
  return text;
}

function writeText(area: Area, text: string | undefined): void {
  const file = path.join(area.dataDir, IGNORE_FILE);
  if (text === undefined) remove(file);
  else writeFile(file, text);
}
