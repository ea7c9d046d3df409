/** What the user has to do because we may not. */
export interface ManualStep {
  readonly message: string;
  /** To be added as they are. */
  readonly lines: readonly string[];
}

export interface FileChange {
  readonly action: 'create' | 'update' | 'remove';
  /** From the repository's top, if it lies below it. A folder's path ends in `/`. */
  readonly path: string;
  readonly purpose: string;
}

/** What an install or an uninstall does. Plain data, so that it can cross to a worker. */
export interface HooksPlan {
  /** Empty if there is nothing to do. */
  readonly changes: readonly FileChange[];
  /** The team's own scripts that ours would replace. That needs the user's yes. */
  readonly replaces: readonly string[];
  readonly manual: readonly ManualStep[];
  readonly notes: readonly string[];
  /** Why no hook will run even so, with the fix. */
  readonly blocker: string | undefined;
}
