import type { Repository } from '../../system/git/repository';
import { shownPath } from '../layout';
import type { ManualStep } from '../plan';
import { Edits } from './edits';
import { canStayPrivate, readStandings, type Standing } from './standing';

/** An install while it is worked out. The git hooks and each agent add their part; nothing is written. */
export class InstallDraft {
  readonly edits = new Edits();
  readonly manual: ManualStep[] = [];
  readonly notes = new Set<string>();
  /** Someone else's scripts that ours replace. */
  readonly replaces: string[] = [];
  /** The files that the team is to commit, with whether each must be executable. */
  readonly teamFiles = new Map<string, boolean>();

  private constructor(
    readonly repository: Repository,
    readonly standings: ReadonlyMap<string, Standing>,
  ) {}

  /** @param files Every path of a work tree that the install may write. */
  static async begin(repository: Repository, files: readonly string[]): Promise<InstallDraft> {
    return new InstallDraft(repository, await readStandings(files));
  }

  canStayPrivate(file: string): boolean {
    return canStayPrivate(this.standings.get(file));
  }

  shown(file: string): string {
    return shownPath(this.repository, file);
  }
}
