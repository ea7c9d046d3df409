import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { type Cache, NO_CACHE } from '../../system/cache';
import { lazy } from '../../system/collections';
import { decodeText } from '../../system/encoding';
import { codeOf, messageOf, UserError } from '../../system/errors';
import { readPlainFile, readStats } from '../../system/files';
import { relativeWithin } from '../../system/paths';
import { groupDigits } from '../../system/text';
import { type Area, dataPath, IGNORE_FILE, isInDataFolder, rootPath } from '../area';

/** What the plugin leaves out of every graph. */
const DEFAULT_PATTERNS = `
  node_modules/ .git/ vendor/ venv/ .venv/ __pycache__/ dist/ build/ out/ coverage/ .next/ .cache/
  .turbo/ target/ obj/ *.lock package-lock.json yarn.lock pnpm-lock.yaml *.png *.jpg *.jpeg *.gif
  *.svg *.ico *.woff *.woff2 *.ttf *.eot *.mp3 *.mp4 *.pdf *.zip *.tar *.gz *.min.js *.min.css *.map
  *.generated.* .idea/ .vscode/ LICENSE .gitignore .editorconfig .prettierrc .eslintrc* *.log
`;

const MAX_BYTES = 4 * 2 ** 20;
/** Every rule is tried on every path. */
const MAX_RULES = 5000;
const MAX_RULE_LENGTH = 1000;
/** Each `**` multiplies the ways in which a rule is tried on a deep path. */
const MAX_GLOBSTARS = 4;

interface IgnoreRule {
  /** As in `build/` or `!src/build/`. */
  readonly text: string;
  /** Its ignore file, from the repository's root, and its line there. Undefined for one of the defaults. */
  readonly origin: { readonly file: string; readonly line: number } | undefined;
}

export interface IgnoreRules {
  excludes(file: string): boolean;
  /**
   * The rule that excludes a path, the user's own before a default, or else the `!` rule that keeps it.
   * A folder ends in `/`. Data folders are left out by no rule.
   */
  findRule(file: string): IgnoreRule | undefined;
  /** The `!` lines that would keep a path from the default rules. */
  findKeepers(file: string): string[];
  /** Set if rules of an ignore file may be missing: it cannot be read, is not UTF-8, or is past a limit. */
  readonly problem: string | undefined;
  /** Remembers the answers so far. Compiling the rules takes longer than the rest of a small check. */
  save(): void;
}

/**
 * Rules and paths are compared in Unicode's composed form, since macOS writes an accent as a letter of its own.
 * @param use Names the cached answers, so that a check, which asks about few files, does not load those for all.
 */
export function readIgnoreRules(area: Area, cache: Cache = NO_CACHE, use = 'check'): IgnoreRules {
  const files = [dataPath(area, IGNORE_FILE), IGNORE_FILE].map((file) => readIgnoreFile(area, file));
  const own = files.flatMap(({ rules }) => rules);
  const matcher = lazy(() => new Matcher(own));
  const slot = cache.slot<Map<string, boolean>>(`ignored ${use}`);
  const key = own.map(({ text }) => text).join('\n');
  const known = lazy(() => slot.read(key));
  const answers = new Map<string, boolean>();
  return {
    problem: files.find(({ problem }) => problem)?.problem,
    excludes(file) {
      const answer =
        answers.get(file) ?? known()?.get(file) ?? (isInDataFolder(file) || matcher().excludes(file));
      answers.set(file, answer);
      return answer;
    },
    findRule: (file) => (isInDataFolder(file) ? undefined : matcher().findRule(file)),
    findKeepers: (file) => matcher().findKeepers(file),
    save() {
      if ([...answers.keys()].some((file) => !known()?.has(file))) slot.write(key, answers);
    },
  };
}

/** A rule that matches exactly this path. */
export function writeRule(file: string): string {
  return `/${file.replace(/[\\*?[\]]| $/g, '\\$&').replace(/[\r\n]/g, '?')}`;
}

class Matcher {
  private readonly rules: readonly IgnoreRule[];
  private readonly all = this.lazyMatcher(({ text }) => text);
  private readonly own = this.lazyMatcher(({ text, origin }) => origin && text);
  private readonly defaults = this.lazyMatcher(({ text, origin }) => (origin ? undefined : text));
  /** The library names only rules that exclude, so this one holds the `!` rules without their mark. */
  private readonly keeping = this.lazyMatcher(({ text }) =>
    text.startsWith('!') ? text.slice(1).replace(/^[!#]/, '\\$&') : undefined,
  );

  constructor(own: readonly IgnoreRule[]) {
    const defaults = DEFAULT_PATTERNS.trim().split(/\s+/);
    this.rules = [...defaults.map((text) => ({ text, origin: undefined })), ...own];
  }

  excludes(file: string): boolean {
    return this.all().ignores(file.normalize());
  }

  findRule(file: string): IgnoreRule | undefined {
    const matchers = this.excludes(file) ? [this.own, this.all] : [this.keeping];
    const rule = matchers.map((matcher) => matcher().test(file.normalize()).rule).find(Boolean);
    return rule && this.rules[Number(rule.mark)];
  }

  /** A rule cannot take back what lies in an excluded folder, so each such folder on the way needs its own. */
  findKeepers(file: string): string[] {
    return [...file.matchAll(/[^/]+\/?/g)].flatMap(({ 0: name, index }) => {
      const step = file.slice(0, index) + name;
      return this.defaults().ignores(name) && this.excludes(step) ? `!${writeRule(step)}` : [];
    });
  }

  /** Compiles the patterns that `pick` makes of the rules, each marked with its rule's index. */
  private lazyMatcher(pick: (rule: IgnoreRule) => string | undefined): () => Ignore {
    return lazy(() =>
      ignore({ allowRelativePaths: true }).add(
        this.rules.map((rule, index) => ({ pattern: pick(rule) ?? '', mark: String(index) })),
      ),
    );
  }
}

function readIgnoreFile(area: Area, name: string): { rules: IgnoreRule[]; problem?: string | undefined } {
  const file = rootPath(area, name);
  let bytes: Buffer;
  try {
    bytes = readPlainFile(resolveLink(area, name), MAX_BYTES) ?? Buffer.alloc(0);
  } catch (error) {
    const cause = codeOf(error) ?? messageOf(error);
    return { rules: [], problem: `${file} cannot be read (${cause}). Make it a readable file.` };
  }
  const text = decodeText(bytes).normalize();
  // Among LF line ends, a CR may be part of a name, as in macOS's `Icon\r`.
  const rules = text
    .split(text.includes('\n') ? /\r?\n/ : '\r')
    .flatMap((line, index) =>
      /^(#| *$)/.test(line) ? [] : { text: line, origin: { file, line: index + 1 } },
    );
  const excess = findExcess(rules);
  if (excess) return { rules: [], problem: `${file} is not used: ${excess}` };
  const isMisread = (text.includes('\uFFFD') && !isUtf8(bytes)) || text.includes('\0');
  return {
    rules,
    problem: isMisread ? `${file} is not UTF-8, so its rules may be missed. Save it as UTF-8.` : undefined,
  };
}

function resolveLink(area: Area, name: string): string {
  const file = path.join(area.dir, name);
  if (!readStats(file)?.isSymbolicLink()) return file;
  const target = fs.realpathSync.native(file);
  if (relativeWithin(area.root, target) === undefined) throw new UserError('it links out of the repository');
  return target;
}

function findExcess(rules: readonly IgnoreRule[]): string | undefined {
  if (rules.length > MAX_RULES)
    return `it has over ${groupDigits(MAX_RULES)} rules. Use patterns for folders.`;
  const rule = rules.find(
    ({ text }) => text.length > MAX_RULE_LENGTH || text.split(/\*\*+/).length > MAX_GLOBSTARS + 1,
  );
  return (
    rule?.origin &&
    `line ${rule.origin.line} has over ${groupDigits(MAX_RULE_LENGTH)} characters, or \`**\` over ${MAX_GLOBSTARS} times. Shorten it.`
  );
}
