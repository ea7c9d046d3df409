let isShortLived = false;

/**
 * For a program that has its process to itself and ends soon. Node does not exit until V8 has
 * optimised the grammars, which takes seconds for Swift and Kotlin, so they are left unoptimised.
 * The setting holds for the whole process: the extension host must not call this.
 */
export function preferQuickExit(): void {
  isShortLived = true;
}

/** Runs before any WebAssembly is compiled, so that a run which parses nothing pays nothing. */
export async function applyTiering(): Promise<void> {
  if (isShortLived) (await import('node:v8')).setFlagsFromString('--liftoff-only');
}
