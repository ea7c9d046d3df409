import { type Imports, isCode, listImports } from '../../facts/imports/imports';
import { ENTITY_KINDS, unpackReferences } from '../../facts/links/references/references';
import type { Outline } from '../../facts/outline/outline';
import type { Source } from '../../facts/source';
import { groupBy, uniqueBy } from '../../system/collections';
import { pathKey } from '../../system/paths';
import type { Item, Meaning, Mention } from '../model';
import { findFamily, isMarkup } from '../names/code';
import { findModuleName, findWritten, type Written } from '../names/written';
import { type Binding, findBindings, findModule, judgeImport } from './bindings';
import type { Reference } from './references';

/** In these, a member is never named without its owner. */
const QUALIFYING = ['javascript', 'python', 'go', 'rust', 'php'];
const LOCAL_KINDS: readonly (string | undefined)[] = [
  'variable',
  'parameter',
  'function',
  'class',
  'generic',
];

/** The names in a file's code that none of its references accounts for, each once for each item that writes it. */
export function findMentions(
  source: Source,
  references: readonly Reference[],
  imports: Pick<Imports, 'resolve'>,
  findWriter: (line: number) => Item,
): Mention[] {
  const all = findWritten(source.path, source.text);
  const bindings = findBindings(source, references, imports);
  const [introducing, isLocal] = [findIntroducing(source, all), findLocals(source)];
  const openImports = listImports(source).filter(
    (imported) => judgeImport(imported, source, imports) === 'open',
  );
  const interpret = createInterpreter(source, all, bindings, openImports.length > 0);
  const linked = new Set(
    references
      .filter(({ relation }) => relation !== 'imports' && relation !== 'reexports')
      .flatMap(({ line, name }) => name.split('.').map((word) => `${findWriter(line).id} ${word}`)),
  );
  const used = all.flatMap((written): Mention[] => {
    const meant = introducing.has(written) || isLocal(written) ? undefined : interpret(written);
    if (!meant) return [];
    const from = findWriter(written.line);
    return linked.has(`${from.id} ${meant.word}`) ? [] : [{ from, line: written.line, ...meant }];
  });
  const words = new Set(used.map(({ word }) => word));
  const open = openImports.flatMap(({ line, source: module, specifiers }): Mention[] => {
    const place = { from: findWriter(line), line };
    const unused = specifiers.filter((word) => word !== '*' && word !== 'default' && !words.has(word));
    const detail = specifiers.includes('default') ? 'default' : '';
    return [
      ...unused.map((word): Mention => ({ ...place, word, means: 'open', detail: '' })),
      ...(module.includes('/')
        ? [{ ...place, word: findModuleName(module), means: 'module', detail } as const]
        : []),
    ];
  });
  return uniqueBy([...used, ...open], ({ from, word, means, detail }) =>
    [from.id, word, means, detail].join(),
  );
}

/** Tells what a name can mean in a file; undefined if it is nothing of the repository's, or the linker has judged it. */
function createInterpreter(
  source: Source,
  all: readonly Written[],
  bindings: ReadonlyMap<string, Binding>,
  hasOpenImports: boolean,
): (written: Written) => Meaning | undefined {
  const [family, isUnread] = [findFamily(source.path), isMarkup(source.path)];
  const outline = outlineOf(source);
  const declared = groupBy(outline?.declarations ?? [], ({ name }) => name);
  const ownWords = new Set(outline ? [] : all.filter(({ isDeclared }) => isDeclared).map(({ word }) => word));
  const takesAll = listImports(source).some(({ localNames }) => localNames.includes('*'));

  const interpretMember = ({ word, isCalled }: Written, qualifier: string): Meaning | undefined => {
    const binding = bindings.get(qualifier);
    if (binding?.state === 'built-in') return undefined;
    if (isCalled && isUnread) return { word, means: 'any', detail: '' };
    if (binding?.state === 'open')
      return { word, means: 'imported', detail: `${findModule(binding.imported)} ${binding.name}` };
    if (binding && !binding.path) return { word, means: 'free', detail: '' };
    if (!isCalled) return { word, means: 'member', detail: qualifier };
    return hasOpenImports ? { word, means: 'called', detail: '' } : undefined;
  };

  return (written) => {
    const { word, qualifier, isCalled } = written;
    if (qualifier !== undefined) return interpretMember(written, qualifier);
    const binding = bindings.get(word);
    if (binding) {
      if (binding.name === '*' || binding.state === 'built-in') return undefined;
      if (binding.path) return { word: binding.name, means: 'bound', detail: binding.path };
      return { word: binding.name, means: binding.state === 'open' ? 'open' : 'free', detail: '' };
    }
    const own = declared.get(word)?.find(({ owner }) => !owner || !QUALIFYING.includes(family));
    if (own)
      return { word, means: own.owner ? 'member' : 'bound', detail: own.owner ? '' : pathKey(source.path) };
    // A bundler or a page may supply what a script calls. Python has only what it imports.
    const isSupplied = family === 'python' ? takesAll : family !== 'javascript' || isCalled || isUnread;
    return isSupplied && !ownWords.has(word) ? { word, means: 'free', detail: '' } : undefined;
  };
}

/** Where a name is declared or imported, which is no use of it. */
function findIntroducing(source: Source, all: readonly Written[]): Set<Written | undefined> {
  const places = groupBy(all, ({ word }) => word);
  const findFirst = (word: string, first: number, last = Infinity): Written | undefined =>
    places.get(word)?.find(({ line }) => first <= line && line <= last);
  // An import's line is that of its source, which JavaScript writes after the names.
  const isSourceLast = findFamily(source.path) === 'javascript';
  const findImported = (word: string, at: number): Written | undefined =>
    isSourceLast
      ? (findFirst(word, at, at) ?? places.get(word)?.findLast(({ line }) => line < at))
      : findFirst(word, at);
  const { declarations = [] } = outlineOf(source) ?? {};
  return new Set([
    ...declarations.map(({ name, lineRange }) => findFirst(name, ...lineRange)),
    ...listImports(source).flatMap(({ specifiers, localNames, line, source: module }) =>
      [...specifiers, ...localNames]
        .map((word) => findImported(word, line))
        .concat(module.split(/[.:\\]+/).map((word) => findFirst(word, line, line))),
    ),
  ]);
}

/** Tells whether a name is that of a parameter, or of something that a function declares. */
function findLocals(source: Source): (written: Written) => boolean {
  const entities = unpackReferences(outlineOf(source)?.references ?? '', 'entities');
  const scopes = groupBy(
    entities.flatMap(([kind, name, , , scope]) => {
      const [around = -1, , start = 0, length = 0] = entities[scope] ?? [];
      const isInBody = ['function', 'constructor', 'getter', 'scope'].includes(ENTITY_KINDS[around] ?? '');
      return isInBody && LOCAL_KINDS.includes(ENTITY_KINDS[kind]) ? [{ name, start, length }] : [];
    }),
    ({ name }) => name,
  );
  return ({ word, offset, qualifier }) =>
    qualifier === undefined &&
    (scopes.get(word)?.some(({ start, length }) => start <= offset && offset < start + length) ?? false);
}

function outlineOf(source: Source): Outline | undefined {
  return isCode(source.path) ? source.outline : undefined;
}
