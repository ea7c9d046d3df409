/** A failure that the user can act on. Its message says what happened and what to do next. */
export class UserError extends Error {}

/** A command stopped before a step that the user may not expect. With their yes, it can run again. */
export class NeedsConsent extends UserError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function isMissing(error: unknown): boolean {
  const code = codeOf(error);
  return code === 'ENOENT' || code === 'ENOTDIR';
}
