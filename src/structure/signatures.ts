import type { Signatures } from '../graph/signatures';
import { isCallable, isData, isTypeLike, qualifiedName } from './kinds';
import type { Declaration, Outline } from './outline';
import { missingFrom } from './sets';

/** An outline in the shape of the plugin's fingerprints. */
export function signaturesOf({ declarations, imports, exports }: Outline): Signatures {
  const lineCount = ({ lineRange: [first, last] }: Declaration): number => last - first + 1;
  return {
    functions: declarations
      .filter(({ kind }) => kind === 'function')
      .map((found) => ({
        name: found.name,
        params: found.parameterNames,
        ...(found.typeText && { returnType: found.typeText }),
        exported: found.exported,
        lineCount: lineCount(found),
      })),
    classes: declarations.filter(isTypeLike).map((found) => {
      const members = declarations.filter(({ owner }) => owner === qualifiedName(found));
      return {
        name: found.name,
        methods: members.filter(isCallable).map(({ name }) => name),
        properties: members.filter(isData).map(({ name }) => name),
        exported: found.exported,
        lineCount: lineCount(found),
      };
    }),
    imports: imports.map(({ source, localNames }) => ({ source, specifiers: localNames })),
    exports,
  };
}

/** The coarse comparison, for a file whose earlier text is lost. */
export function compareSignatures(stored: Signatures, outline: Outline): string[] {
  const { functions } = signaturesOf(outline);
  const added = missingFrom(stored.functions, functions, ({ name }) => name);
  return [...added.map(({ name }) => `new function: ${name}`), 'the earlier text is not available'];
}
