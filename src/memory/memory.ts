import { isDeepStrictEqual } from 'node:util';
import { categoryOf } from '../area/file-kinds';
import { isAmong } from '../graph/content-hash';
import type { GraphNode } from '../graph/model';
import { pathKey } from '../system/paths';
import { type Analysis, type Label, labelAnalysis, type Origin } from './analysis';

/** An analysis that is unpacked only when it is asked for. */
export interface Recollection extends Label {
  /** Undefined if its pack is damaged. */
  read(): Analysis | undefined;
}

/** Summaries that the user took back: those with these words that were learned in this span of time. */
export interface Rejection {
  readonly words: readonly string[];
  readonly from: number;
  readonly to: number;
}

/** What memory learned on one occasion. */
export interface Lesson {
  readonly analyses: readonly Recollection[];
  /** The versions of the data files that have no damage, and nothing more to teach. */
  readonly versions: readonly string[];
  readonly rejections: readonly Rejection[];
}

export interface Learning {
  readonly origin: Origin;
  /** Set for a graph from elsewhere or from the past: when it was written. It only fills gaps. */
  readonly at?: number | undefined;
}

/** Every analysis that was made of an area's files, in any checkout. It touches no disk; see packs.ts. */
export class Memory {
  private readonly byPath = new Map<string, Recollection[]>();
  private readonly byHash = new Map<string, Recollection[]>();
  private readonly versions = new Set<string>();
  private readonly rejections: (Omit<Rejection, 'words'> & { words: ReadonlySet<string> })[] = [];
  private readonly news = {
    analyses: new Array<Recollection>(),
    versions: new Array<string>(),
    rejections: new Array<Rejection>(),
  };
  private clock = 0;

  constructor(lessons: readonly Lesson[] = []) {
    for (const { analyses, versions, rejections } of lessons) {
      for (const analysis of analyses) this.add(analysis);
      for (const version of versions) this.versions.add(version);
      for (const rejection of rejections) this.addRejection(rejection);
    }
  }

  get isEmpty(): boolean {
    return this.byPath.size === 0;
  }

  /** The analyses of all texts of a file, newest first. */
  recallFile(path: string): Recollection[] {
    return this.accepted(this.byPath.get(pathKey(path)));
  }

  /** The analyses of one text of a file, newest first. `hashes` are those of its line ends. */
  recallText(path: string, hashes: readonly string[]): Recollection[] {
    const all = this.recallFile(path);
    const exact = all.filter(({ hash }) => hashes.includes(hash));
    if (exact.length > 0) return exact;
    // One with only the plugin's hash may be of this text, unless that hash is known to stand for other bytes.
    const isTaken = (hash: string): boolean =>
      all.some((other) => other.hash !== hash && isAmong([other.hash], hash));
    return all.filter(({ hash }) => isAmong(hashes, hash) && !isTaken(hash));
  }

  /** Like `recallText`, followed by those that were made under other paths, if of the same kind of file. */
  recall(path: string, hashes: readonly string[]): Recollection[] {
    const elsewhere = this.accepted(
      [...new Set(hashes)].flatMap((hash) => this.byHash.get(hash) ?? []),
    ).filter((other) => other.path !== pathKey(path) && categoryOf(other.path) === categoryOf(path));
    return [...this.recallText(path, hashes), ...elsewhere];
  }

  /** Whether a text can be taken in without a model. */
  knowsText(path: string, hashes: readonly string[]): boolean {
    return this.recall(path, hashes).some((found) => !found.provisional && found.read()?.nodes.length);
  }

  /** Whether a model has been asked for all of a text's summaries, so that it would not help to ask again. */
  wasAsked(path: string, hash: string): boolean {
    return this.recall(path, [hash]).some((found) => found.origin === 'answer' && !found.read()?.isPartial);
  }

  /** The other text that a file's nodes were written for, if assembly has yet to fit them to this one. */
  findWrittenFor(path: string, hash: string, nodes: readonly GraphNode[]): string | undefined {
    const known = this.recallText(path, [hash]);
    if (!known.some(({ writtenFor }) => writtenFor)) return undefined;
    return (known.find((found) => isDeepStrictEqual(found.read()?.nodes, nodes)) ?? known[0])?.writtenFor;
  }

  /** The analyses that pass a test of their label, in no order. */
  search(matches: (label: Label) => boolean): Recollection[] {
    return [...this.byPath.values()].flat().filter((found) => matches(found) && !this.isRejected(found));
  }

  /** Keeps an analysis, unless it says nothing new. */
  learn(analysis: Analysis, { origin, at }: Learning): void {
    const [newest] = this.recallText(analysis.path, [analysis.hash]);
    const label = labelAnalysis(analysis, origin, at ?? this.now());
    const isKnown =
      at === undefined
        ? origin !== 'answer' &&
          newest?.digest === label.digest &&
          newest.origin !== 'fetched' &&
          newest.writtenFor === label.writtenFor
        : this.byPath
            .get(label.path)
            ?.some(({ hash, words }) => hash === label.hash && words === label.words);
    if (isKnown) return;
    const recollection = { ...label, read: () => analysis };
    this.add(recollection);
    this.news.analyses.push(recollection);
  }

  knowsVersion(version: string): boolean {
    return this.versions.has(version);
  }

  noteVersion(version: string): void {
    if (this.versions.size < this.versions.add(version).size) this.news.versions.push(version);
  }

  /** Stops recalling the summaries with these words that were learned since a time. */
  reject(words: readonly string[], since: number): void {
    if (words.length === 0) return;
    const rejection = { words, from: since, to: this.now() };
    this.addRejection(rejection);
    this.news.rejections.push(rejection);
  }

  /** A time that is later than all that was learned, though the system's clock may stand still or go back. */
  now(): number {
    return (this.clock = Math.max(Date.now(), this.clock + 0.001));
  }

  /** What was learned since the last call. */
  takeNews(): Lesson {
    const { analyses, versions, rejections } = this.news;
    return { analyses: analyses.splice(0), versions: versions.splice(0), rejections: rejections.splice(0) };
  }

  isRejected({ words, at }: Label): boolean {
    return this.rejections.some(({ from, to, words: taken }) => from <= at && at <= to && taken.has(words));
  }

  private accepted(found: readonly Recollection[] = []): Recollection[] {
    return found.filter((one) => !this.isRejected(one)).sort((a, b) => b.at - a.at);
  }

  private add(recollection: Recollection): void {
    const { path, hash, at } = recollection;
    for (const [index, key] of [
      [this.byPath, path],
      [this.byHash, hash],
    ] as const) {
      const list = index.get(key);
      if (list) list.push(recollection);
      else index.set(key, [recollection]);
    }
    this.clock = Math.max(this.clock, at);
  }

  private addRejection(rejection: Rejection): void {
    this.rejections.push({ ...rejection, words: new Set(rejection.words) });
    this.clock = Math.max(this.clock, rejection.to);
  }
}
