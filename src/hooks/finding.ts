/** One result of the doctor. Plain data, so that it can cross to a worker. */
export type Finding = {
  /** `git`, `Node`, `plugin`, an area's name, a hook's name, `notice`… */
  readonly subject: string;
  readonly message: string;
  /** The arguments of the `ua-drift` command that does what `fix` says. */
  readonly command?: readonly string[];
} & (
  | { readonly level: 'ok' | 'note'; readonly fix?: string }
  | { readonly level: 'problem'; readonly fix: string }
);

/** A problem that `install` mends, with these flags. */
export type Mendable = (subject: string, message: string, fix: string, flags?: readonly string[]) => Finding;
