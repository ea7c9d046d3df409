/** What a fingerprint records of a file's structure, in the plugin's shape. */
export interface Signatures {
  readonly functions: readonly FunctionSignature[];
  readonly classes: readonly ClassSignature[];
  readonly imports: readonly ImportSignature[];
  readonly exports: readonly string[];
}

export interface FunctionSignature {
  readonly name: string;
  /** Names only. */
  readonly params: readonly string[];
  readonly returnType?: string;
  readonly exported: boolean;
  readonly lineCount: number;
}

export interface ClassSignature {
  readonly name: string;
  readonly methods: readonly string[];
  readonly properties: readonly string[];
  readonly exported: boolean;
  readonly lineCount: number;
}

export interface ImportSignature {
  readonly source: string;
  readonly specifiers: readonly string[];
}

/** What is left of signatures when comments and bodies do not count. */
export function withoutLineCounts(signatures: Signatures | undefined): Signatures | undefined {
  return (
    signatures && {
      ...signatures,
      functions: signatures.functions.map((signature) => ({ ...signature, lineCount: 0 })),
      classes: signatures.classes.map((signature) => ({ ...signature, lineCount: 0 })),
    }
  );
}
