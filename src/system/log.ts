/** Where the engine says what it skipped or could not do. Results never travel this way. */
export interface Log {
  debug(message: string): void;
  warn(message: string): void;
}

export const SILENT_LOG: Log = { debug: () => undefined, warn: () => undefined };
