import { type Area, cacheOf, isInDataFolder } from '../area/area';
import { isSource } from '../area/file-kinds';
import { WorkTree } from '../area/tree/work-tree';
import { lazy } from '../system/collections';
import { decodeText } from '../system/encoding';
import { pathKey } from '../system/paths';
import { isAtRest, stampOf } from '../system/stamp';
import type { AreaIndex } from './area-index';
import { joinList } from './entries';
import { findFamily, isMarkup } from './names/code';
import { findModuleName, findWritten } from './names/written';

const MAX_BYTES = 2 ** 21;
/** A dependency does not call the repository's code, and a bundle repeats all of its names. */
const FOREIGN = /(^|\/)(node_modules|vendor|\.?venv|dist|coverage|\.next|\.yarn)\//;
const PATH_IN_STRING = /(?<=["'<])[^\s"'<>/]{0,100}\/[^\s"'<>]{1,200}(?=["'>])/g;

export interface OutsideFile {
  /** From the root. */
  readonly path: string;
  readonly family: string;
  /**
   * A joined list of the names that its code uses: `name`, `.member`, and `/file` for the end of a path in a
   * string. Undefined if it could not be read.
   */
  readonly words: string | undefined;
}

type Known = Map<string, readonly [stamp: string, words: string | undefined]>;

/** The code that no index holds: it is in no area, or an ignore rule leaves it out. Only its names are read. */
export class Outside {
  private readonly files = lazy(() => {
    const held = new Set(this.indexes.flatMap(({ files }) => files.map(({ fromRoot }) => fromRoot)));
    return [...new Set(this.paths.filter((path) => !held.has(path)))]
      .filter((path) => (isSource(path) || isMarkup(path)) && !held.has(pathKey(path)))
      .filter((path) => !FOREIGN.test(path) && !isInDataFolder(path))
      .map((path) => ({ path, family: findFamily(path) }));
  });
  private readonly known = new Map<string, Known>();

  /** @param area Any of the areas, for its root and its cache. */
  constructor(
    private readonly area: Area | undefined,
    private readonly paths: readonly string[],
    private readonly indexes: readonly AreaIndex[],
  ) {}

  /** The files that can name code of these families, as they are now. */
  read(families: ReadonlySet<string>): OutsideFile[] {
    const { area } = this;
    return area ? [...new Set([...families, ''])].flatMap((family) => this.readFamily(area, family)) : [];
  }

  private readFamily(area: Area, family: string): OutsideFile[] {
    const files = this.files().filter((file) => file.family === family);
    if (files.length === 0) return [];
    const slot = cacheOf(area).slot<Known>(`names outside, in ${family}`);
    const before = this.known.get(family) ?? slot.read(area.root);
    const [tree, now] = [new WorkTree(area.root), Date.now()];
    const known: Known = new Map();
    const found = files.flatMap(({ path }): OutsideFile[] => {
      try {
        const stats = tree.stat(path);
        if (!stats) return [];
        const [stamp, earlier] = [stampOf(stats), before?.get(path)];
        const entry = earlier?.[0] === stamp ? earlier : ([stamp, readWords(tree, path)] as const);
        if (isAtRest(stats, now)) known.set(path, entry);
        return [{ path, family, words: entry[1] }];
      } catch {
        return [{ path, family, words: undefined }];
      }
    });
    if ([...known].some(([path, entry]) => before?.get(path) !== entry)) slot.write(area.root, known);
    this.known.set(family, known);
    return found;
  }
}

function readWords(tree: WorkTree, path: string): string | undefined {
  const bytes = tree.read(path, MAX_BYTES);
  if (!bytes) return undefined;
  const text = decodeText(bytes);
  const written = findWritten(path, text);
  // `const erase = require(…)` declares the name, and still means another file's.
  const isTaken = (offset: number): boolean =>
    /^[^\n]*\b(require|import)\(/.test(text.slice(offset, offset + 200));
  const own = new Set(
    written.flatMap(({ word, offset, isDeclared }) => (isDeclared && !isTaken(offset) ? [word] : [])),
  );
  return joinList([
    ...written.flatMap(({ word, qualifier }) =>
      qualifier !== undefined ? [`.${word}`] : own.has(word) ? [] : [word],
    ),
    ...(text.match(PATH_IN_STRING) ?? []).map((found) => `/${findModuleName(found)}`),
  ]);
}
