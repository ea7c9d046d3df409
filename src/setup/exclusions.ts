import path from 'node:path';
import { isLocalSettings } from '../agents/settings/files';
import { IGNORE_FILE } from '../area/area';
import { blockIn, withBlock, withoutBlock } from '../hooks/edits/blocks';
import type { InstallDraft } from '../hooks/edits/draft';
import type { Standing } from '../hooks/edits/standing';
import { infoFile, readLatin1 } from '../hooks/layout';
import { readStats } from '../system/files';
import type { Repository } from '../system/git/repository';
import { relativeWithin } from '../system/paths';
import { sentenceList } from '../system/text';
import { areasHolding, isAllOurs } from './residue';

/**
 * Keeps the files that we write for the team out of the graphs around them, so that an install is no drift.
 * The rules go into the area's own ignore file, which teammates get with those files, and the plugin obeys.
 */
export function excludeFromGraphs(draft: InstallDraft): void {
  const { edits, teamFiles, repository } = draft;
  const whollyOurs = (file: string): boolean => isAllOurs(file, edits.readLatin1(file));
  const ours = [...teamFiles.keys()].filter((file) => edits.has(file) || whollyOurs(file));
  const areas = areasHolding(repository, ours);
  const ignoreFiles = areas.map(({ dir }) => path.join(dir, IGNORE_FILE));
  for (const { dir, name } of areas) {
    const file = path.join(dir, IGNORE_FILE);
    const text = readLatin1(file) ?? '';
    const old = blockIn(text) ?? [];
    const names = [...ignoreFiles, ...ours].flatMap((each) => relativeWithin(dir, each) ?? []);
    const rules = [...new Set([...old, ...names.map(literalRule)])];
    if (readStats(file)?.isFile() === false || text.includes('\0')) {
      const message = `${draft.shown(file)} is a link or is not UTF-8, and stays as it is. Add this to it:`;
      draft.manual.push({ message, lines: rules });
      continue;
    }
    if (rules.length > old.length) {
      edits.put(file, withBlock(text, rules), `keeps our files out of the graph of ${name}`);
    }
    teamFiles.set(file, false);
    const theirs = ours.filter((each) => !whollyOurs(each) && relativeWithin(dir, each) !== undefined);
    if (theirs.length > 0) {
      draft.notes.add(
        `The graph of ${name} now leaves out ${sentenceList(theirs.map((each) => draft.shown(each)))}, ` +
          `where you have lines too. To have such a file analysed, delete its rule in ${draft.shown(file)}.`,
      );
    }
  }
}

/** Hides this clone's own files from git, and shows those that are no longer its own. Call it last. */
export function excludeFromGit(draft: InstallDraft): void {
  const { edits, teamFiles, repository } = draft;
  const exclude = infoFile(repository, 'exclude');
  const text = readLatin1(exclude) ?? '';
  const old = blockIn(text) ?? [];
  const rules = new Set(old);
  for (const [file, { name, ignoredBy }] of draft.standings) {
    const content = edits.readLatin1(file);
    // Another work tree may have a file that this one lacks.
    if (content === undefined && !edits.has(file)) continue;
    const rule = literalRule(name);
    if (teamFiles.has(file) || !mayHide(file, content)) rules.delete(rule);
    else if (edits.has(file) && ignoredBy === undefined && draft.canStayPrivate(file)) rules.add(rule);
    if (teamFiles.has(file) && ignoredBy !== undefined && !old.includes(rule)) {
      draft.notes.add(`${ignoredBy} ignores ${name}. Add it with \`git add --force\`.`);
    }
  }
  if ([...rules].join() === old.join()) return;
  const updated = rules.size > 0 ? withBlock(text, [...rules]) : withoutBlock(text);
  edits.put(exclude, updated, "keeps this clone's own files out of git status");
}

/** The files that we hide from git, and that the user has since written in. */
export function readWronglyHidden(
  repository: Repository,
  standings: ReadonlyMap<string, Standing>,
): string[] {
  const rules = blockIn(readLatin1(infoFile(repository, 'exclude')) ?? '') ?? [];
  return [...standings].flatMap(([file, { name, indexMode }]) => {
    const text = rules.includes(literalRule(name)) && indexMode === undefined ? readLatin1(file) : undefined;
    return text !== undefined && !mayHide(file, text) ? [name] : [];
  });
}

/** What git does not see cannot be committed, and a pull overwrites it without a word. */
function mayHide(file: string, text: string | undefined): boolean {
  return text !== undefined && (text === '' || isLocalSettings(file) || isAllOurs(file, text));
}

/** An ignore rule for exactly this path, in the Latin-1 form that the file is edited in. */
function literalRule(name: string): string {
  return Buffer.from(`/${name.replace(/[\\*?[]/g, '\\$&')}`).toString('latin1');
}
