import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { type Cache, NO_CACHE } from '../system/cache';
import { lazy } from '../system/collections';
import { codeOf, messageOf, UserError } from '../system/errors';
import { readPlainFile, statOf } from '../system/files';
import { relativeWithin } from '../system/paths';
import { decodeText } from '../system/text';
import { type Area, dataPath, IGNORE_FILE, isInDataFolder, rootPath } from './area';

/** What the plugin leaves out of every graph. */
const DEFAULT_PATTERNS = `
  node_modules/ .git/ vendor/ venv/ .venv/ __pycache__/ dist/ build/ out/ coverage/ .next/ .cache/
  .turbo/ target/ obj/ *.lock package-lock.json yarn.lock pnpm-lock.yaml *.png *.jpg *.jpeg *.gif
  *.svg *.ico *.woff *.woff2 *.ttf *.eot *.mp3 *.mp4 *.pdf *.zip *.tar *.gz *.min.js *.min.css *.map
  *.generated.* .idea/ .vscode/ LICENSE .gitignore .editorconfig .prettierrc .eslintrc* *.log
`;

export interface IgnoreRules {
  excludes(file: string): boolean;
  /** Set if an ignore file could not be read, so that its rules are missing. */
  readonly problem: string | undefined;
  /** Remembers the answers so far. Compiling the rules takes longer than the rest of a small check. */
  save(): void;
}

export function readIgnoreRules(area: Area, cache: Cache = NO_CACHE): IgnoreRules {
  const texts: string[] = [];
  let problem: string | undefined;
  for (const file of [dataPath(area, IGNORE_FILE), IGNORE_FILE]) {
    try {
      texts.push(readIgnoreFile(area, file));
    } catch (error) {
      const cause = codeOf(error) ?? messageOf(error);
      problem = `${rootPath(area, file)} cannot be read (${cause}). Make it a readable file.`;
    }
  }
  const matcher = lazy(() =>
    ignore({ allowRelativePaths: true }).add(DEFAULT_PATTERNS.trim().split(/\s+/)).add(texts.join('\n')),
  );
  const slot = cache.slot<Map<string, boolean>>('ignored');
  const key = texts.join('\n');
  const known = lazy(() => slot.read(key));
  const answers = new Map<string, boolean>();
  return {
    problem,
    excludes(file) {
      const answer =
        answers.get(file) ?? known()?.get(file) ?? (isInDataFolder(file) || matcher().ignores(file));
      answers.set(file, answer);
      return answer;
    },
    save() {
      if ([...answers.keys()].some((file) => !known()?.has(file))) slot.write(key, answers);
    },
  };
}

function readIgnoreFile(area: Area, file: string): string {
  let target = path.join(area.dir, file);
  if (statOf(target)?.isSymbolicLink()) {
    target = fs.realpathSync.native(target);
    if (relativeWithin(area.root, target) === undefined)
      throw new UserError('it links out of the repository');
  }
  const bytes = readPlainFile(target, 4 * 2 ** 20);
  const text = bytes ? decodeText(bytes) : '';
  // Among LF line ends, a CR may be part of a name, as in macOS's `Icon\r`.
  return text.includes('\n') ? text : text.replaceAll('\r', '\n');
}
