import { type Area, gitPath } from '../area/area';
import { type IgnoreRules, readIgnoreRules } from '../area/scope/ignore-rules';
import { type AreaListing, listArea } from '../area/scope/listing';
import { scanWithPlugin } from '../area/plugin';
import type { WorkTree } from '../area/tree/work-tree';
import type { Cache } from '../system/cache';
import { messageOf } from '../system/errors';
import { ignoredByGit } from '../system/git/queries';
import { folderOf } from '../system/paths';
import type { GitView } from './git-view';

export type Scanner = 'builtin' | 'plugin';

/** A part of a check that could not be done. */
export interface Gap {
  readonly reason: string;
  /** Something broke, so that finding no drift proves nothing. */
  readonly failure: boolean;
}

export interface ScopeOptions {
  readonly scanner?: Scanner | undefined;
  /** Start no process and write nothing. */
  readonly restricted?: boolean | undefined;
  /** The time, as from `Date.now()`, at which the areas that are left become `unknown`. */
  readonly deadline?: number | undefined;
}

const NOT_LISTED = 'New files were not looked for';

/** Which files of an area count, now. */
export class Scope {
  private constructor(
    private readonly area: Area,
    private readonly tree: WorkTree,
    private readonly view: GitView | undefined,
    readonly rules: IgnoreRules,
    readonly listing: AreaListing | undefined,
    /** Where new files are to be found, sorted; none if they cannot be listed. */
    readonly candidates: readonly string[],
    readonly gap: Gap | undefined,
  ) {}

  static async open(
    area: Area,
    tree: WorkTree,
    view: GitView | undefined,
    cache: Cache,
    options: ScopeOptions,
  ): Promise<Scope> {
    const rules = readIgnoreRules(area, cache);
    let listing: AreaListing | undefined;
    const partial = (cause: string, failure = false): Scope =>
      new Scope(area, tree, view, rules, listing, [], { reason: `${NOT_LISTED}: ${cause}`, failure });

    if (area.repository && !view) return partial('git is not run in Restricted Mode. Trust the workspace.');
    try {
      listing = await listArea(area, await view?.listing);
    } catch (error) {
      return partial(
        `${messageOf(error)}. ${view ? 'See that `git status` works here.' : 'Check its permissions.'}`,
        true,
      );
    }
    if (rules.problem) return partial(rules.problem);
    try {
      const usePlugin = options.scanner === 'plugin' && !options.restricted;
      const candidates = usePlugin ? await scanWithPlugin(area, options.deadline ?? Infinity) : listing.paths;
      return new Scope(area, tree, view, rules, listing, candidates, undefined);
    } catch (error) {
      return partial(`${messageOf(error)}. Set UA_PLUGIN_ROOT, or use the built-in scanner.`);
    }
  }

  /** Those of the files, present or not, that no ignore rule and no sparse checkout leaves out. */
  async within(files: readonly string[]): Promise<Set<string>> {
    const { listing, view, tree, area } = this;
    const left = files.filter(
      (file) => !this.rules.excludes(file) && !(listing?.isSparse(file) && tree.readKind(file) === 'absent'),
    );
    if (!view || !listing?.byGit) return new Set(left);
    // Git refuses to say anything about a path behind a link or inside a submodule.
    const unlisted = left.filter(
      (file) => !isAtOrBelowListed(listing, file) && tree.readKind(file) !== 'blocked',
    );
    const ignored = await ignoredByGit(
      view.git,
      unlisted.map((file) => gitPath(area, file)),
    );
    return new Set(left.filter((file) => !ignored.has(gitPath(area, file))));
  }
}

function isAtOrBelowListed(listing: AreaListing, file: string): boolean {
  return file !== '' && (listing.has(file) || isAtOrBelowListed(listing, folderOf(file)));
}
