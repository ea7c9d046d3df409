import type { WorkTree } from '../area/tree/work-tree';
import { groupBy, lazy } from '../system/collections';
import { pathKey } from '../system/paths';
import { sortedDifference } from '../system/sorted';
import type { Baseline } from './baseline';
import type { Scope } from './scope';

const folded = (file: string): string => pathKey(file).toLowerCase();

/** Pairs the names that a baseline records with those on disk, which may be spelled otherwise. */
export class Names {
  /** The listed files that no recorded name has claimed. */
  readonly strangers: Set<string>;
  private readonly unrecorded: readonly string[];
  private readonly spellings = lazy(() => groupBy(this.unrecorded, folded));
  /** Recorded, and not listed under that very name. */
  private readonly unlisted: ReadonlySet<string>;

  constructor(
    private readonly scope: Scope,
    { paths, unhashed }: Baseline,
    private readonly tree: WorkTree,
  ) {
    const withoutRecorded = (files: readonly string[]): string[] =>
      sortedDifference(sortedDifference(files, paths), unhashed);
    const listed = scope.listing?.paths ?? [];
    this.unrecorded = withoutRecorded(listed);
    this.strangers = new Set(
      scope.candidates === listed ? this.unrecorded : withoutRecorded(scope.candidates),
    );
    const mayMatter = this.unrecorded.length > 0;
    this.unlisted = new Set(
      mayMatter ? [paths, unhashed].flatMap((files) => sortedDifference(files, listed)) : [],
    );
  }

  /** A file system that ignores case or Unicode form finds such a file under its old name too. */
  mayBeRespelled(file: string): boolean {
    return this.unlisted.size > 0 && this.unlisted.has(file) && this.spellings().has(folded(file));
  }

  /** The name that a recorded file has now. Undefined if its letter case has changed, which is a rename. */
  locate(file: string): string | undefined {
    if (!this.scope.listing) {
      const forms = [file, file.normalize('NFC'), file.normalize('NFD')];
      return new Set(forms).size === 1 ? file : (forms.find((form) => this.tree.stat(form)) ?? file);
    }
    if (!this.mayBeRespelled(file)) return file;
    const name = this.spellings()
      .get(folded(file))
      ?.find((other) => pathKey(other) === pathKey(file));
    if (name) this.strangers.delete(name);
    return name;
  }
}
