import type { ImportSignature } from '../../graph/signatures';
import { groupBy } from '../../system/collections';
import type { Declaration, DeclarationKind, Import } from './outline';

/** What the plugin's extractor for one language puts in a fingerprint. It reads no nested types. */
export interface Recorder {
  /** The kinds that it lists as classes. */
  readonly classes: readonly DeclarationKind[];
  /** The kinds whose methods it lists among the functions as well. */
  readonly hosts: readonly DeclarationKind[];
  /** Which public names it lists as exports. */
  readonly exports: 'statements' | 'top level' | 'functions' | 'members';
  readonly imports: (imports: readonly Import[]) => ImportSignature[];
  readonly skips?: (declaration: Declaration, owner: Declaration | undefined) => boolean;
  /** The types that only the plugin's later versions record. */
  readonly recent?: (declaration: Declaration) => boolean;
  /** Whether it misses that a type's methods are the type's. */
  readonly disowns?: (type: Declaration) => boolean;
  readonly name?: (declaration: Declaration) => string;
  readonly params?: (declaration: Declaration) => readonly string[];
  /** Whether a function's line count is that of its signature alone. */
  readonly omitsBodies?: true;
}

const has = ({ signature }: Declaration, word: string): boolean =>
  signature.modifiers.split(' ').includes(word);
const lastPart = (source: string): string => source.replace(/.*[./\\]/, '');

function each(kind: Import['kind'], specifiers: (found: Import) => readonly string[]): Recorder['imports'] {
  return (imports) =>
    imports
      .filter((found) => found.kind === kind)
      .map((found) => ({ source: found.source.replace(/\.\*$/, ''), specifiers: specifiers(found) }));
}

const byLastPart = each('import', ({ source, localNames }) => [localNames[0] ?? lastPart(source)]);

const byLastPartAlone = each('import', ({ source }) => [lastPart(source)]);

const bySource: Recorder['imports'] = (imports) =>
  imports.map(({ source }) => ({ source, specifiers: [source] }));

/** One import for each statement: the path that its leaves share, and the rest of each. */
function grouped(separator: string): Recorder['imports'] {
  const statement = (leaves: readonly Import[]): ImportSignature[] => {
    const paths = leaves.map(({ source }) => source.split(separator));
    const [first = []] = paths;
    const fork = first.findIndex((part, index) => paths.some((path) => path[index] !== part));
    const shared = fork < 0 ? Math.max(1, first.length - (paths.length === 1 ? 1 : 0)) : fork;
    const rests = paths.map((path) => path.slice(shared));
    // The leaves of a group within the group are not recorded.
    const plain = rests.filter(([head]) => rests.filter((rest) => rest[0] === head).length === 1);
    const specifiers = plain.map((rest) => rest.join(separator) || 'self');
    return shared === 0 ? [] : [{ source: first.slice(0, shared).join(separator), specifiers }];
  };
  return (imports) => {
    const plain = imports.filter(({ kind, localNames }) => kind !== 'module' && localNames.length === 0);
    return [...groupBy(plain, ({ line }) => String(line)).values()].flatMap(statement);
  };
}

const TYPESCRIPT: Recorder = {
  classes: ['class'],
  hosts: [],
  exports: 'statements',
  imports: each('import', ({ specifiers, localNames }) =>
    localNames.map((name, index) => (specifiers[index] === '*' ? `* as ${name}` : name)),
  ),
  skips: (found, owner) =>
    owner
      ? !/^[\w$]+$/.test(found.name) ||
        (found.kind === 'method' && !found.bodyLine && !has(found, 'abstract'))
      : found.name === 'default' ||
        (found.kind === 'function' && (!found.bodyLine || !/^(async)?$/.test(found.signature.modifiers))),
};

const JAVASCRIPT: Recorder = {
  ...TYPESCRIPT,
  skips: (found, owner) =>
    found.kind === 'field' || (found.isField ?? TYPESCRIPT.skips?.(found, owner) === true),
  params: ({ parameterNames, signature }) =>
    parameterNames.filter(
      (name) => /^[\w$.]+$/.test(name) && !` ${signature.parameters}`.includes(` ${name} =`),
    ),
};

const C: Recorder = {
  classes: ['class', 'struct'],
  hosts: ['class', 'struct'],
  exports: 'functions',
  imports: (imports) => bySource(imports.filter(({ kind }) => kind !== 'import')),
  skips: (found, owner) =>
    found.kind === 'macro' ||
    found.name.startsWith('(') ||
    (found.size !== undefined &&
      (has(found, '*') || has(found, '&') || (!found.bodyLine && (!owner || !found.typeText)))),
};

const RECORDERS: Readonly<Record<string, Recorder>> = {
  typescript: TYPESCRIPT,
  tsx: TYPESCRIPT,
  javascript: JAVASCRIPT,
  go: {
    classes: ['struct', 'interface'],
    hosts: ['struct', 'type'],
    exports: 'functions',
    imports: each('import', ({ source, localNames }) => [localNames[0] ?? source.replace(/.*\//, '')]),
  },
  dart: {
    classes: ['class', 'trait', 'extension', 'enum'],
    hosts: ['class', 'trait', 'extension'],
    exports: 'functions',
    imports: each('import', ({ localNames }) => localNames.filter((name) => !name.startsWith('hide '))),
    skips: (found, owner) => {
      if (!owner) return has(found, 'get') || has(found, 'set');
      if (owner.kind === 'enum') return found.kind !== 'member';
      if (found.kind === 'constructor')
        return has(found, 'const') || has(found, 'factory') === !found.bodyLine;
      return found.kind === 'constant' || found.name === 'operator';
    },
    name: ({ kind, owner, name, typeText }) => {
      if (name.startsWith('(')) return `on ${typeText.replace(/\W.*/, '')}`;
      return kind === 'constructor' && name !== owner ? `${owner}.${name}` : name;
    },
    omitsBodies: true,
  },
  python: {
    classes: ['class'],
    hosts: [],
    exports: 'top level',
    imports: (imports) =>
      imports
        .filter(({ source }) => source !== '__future__')
        .map(({ source, localNames }) => ({
          source,
          specifiers: localNames.length > 0 ? localNames : [source],
        })),
    skips: (found) => has(found, 'lambda') || (!found.size && found.kind !== 'class' && !found.typeText),
    params: ({ parameterNames }) => parameterNames.filter((name) => name !== 'self' && name !== 'cls'),
  },
  rust: {
    classes: ['struct', 'enum', 'trait'],
    hosts: ['implementation'],
    exports: 'functions',
    imports: grouped('::'),
    disowns: ({ kind, signature }) => kind !== 'trait' && signature.generics !== '',
    skips: (found, owner) =>
      ['macro', 'constant', 'namespace'].includes(found.kind) ||
      has(found, 'union') ||
      (!owner && found.kind === 'function' && !found.bodyLine),
  },
  java: {
    classes: ['class', 'interface', 'enum'],
    hosts: ['class', 'enum'],
    exports: 'members',
    imports: byLastPart,
    skips: (found) => found.kind === 'member' || has(found, '@'),
  },
  kotlin: {
    classes: ['class', 'interface', 'enum', 'object'],
    hosts: ['class', 'interface', 'object'],
    exports: 'members',
    imports: byLastPart,
    skips: (found, owner) => found.kind === 'constructor' || owner?.kind === 'enum',
  },
  swift: {
    classes: ['class', 'struct', 'enum', 'interface', 'extension'],
    hosts: ['class', 'struct', 'enum', 'interface', 'extension'],
    exports: 'members',
    imports: byLastPart,
    name: ({ kind, name }) => (kind === 'extension' ? `extension ${name}` : name),
  },
  c: C,
  cpp: C,
  csharp: {
    classes: ['class', 'struct', 'interface'],
    hosts: ['class', 'struct'],
    exports: 'members',
    imports: byLastPartAlone,
    recent: (found) => found.kind === 'struct' || has(found, 'record'),
    skips: (found) => ['this', 'operator'].includes(found.name) || has(found, 'event') || has(found, '~'),
  },
  ruby: {
    classes: ['class', 'module'],
    hosts: ['class', 'module'],
    exports: 'top level',
    imports: bySource,
    skips: ({ kind }) => kind === 'constant',
    name: (found) => (has(found, '.') ? `self.${found.name}` : found.name),
  },
  php: {
    classes: ['class', 'interface'],
    hosts: ['class'],
    exports: 'top level',
    imports: byLastPartAlone,
    skips: ({ kind }) => kind === 'constant',
  },
  scala: {
    classes: ['class', 'trait', 'object', 'enum'],
    hosts: ['class', 'trait', 'object', 'enum', 'extension'],
    exports: 'members',
    imports: (imports) =>
      grouped('.')(imports).map(({ source, specifiers }) => ({
        source: specifiers.length === 1 && specifiers[0] !== '*' ? `${source}.${specifiers.join()}` : source,
        specifiers,
      })),
    skips: ({ name }) => !/^\w/.test(name),
  },
};

export function recorderFor(language: string): Recorder | undefined {
  return RECORDERS[language];
}
