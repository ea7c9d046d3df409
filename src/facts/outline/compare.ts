import { groupBy, missingFrom } from '../../system/collections';
import { groupDigits } from '../../system/text';
import { isCallable, qualifiedName } from './kinds';
import type {
  Declaration,
  DeclarationKind,
  Definition,
  Entry,
  Import,
  ImportKind,
  Outline,
  Signature,
} from './outline';

/** How two versions of a file differ in structure, in a fixed order. No details means a cosmetic edit. */
export function compareOutlines(before: Outline, after: Outline): string[] {
  const errors = compareUnparsed(before, after);
  // What a parser makes of broken code is guesswork, and not worth listing.
  if (errors.length > 0) return errors;
  const details = [
    ...(before.packageName === after.packageName ? [] : [`package changed: ${after.packageName || 'none'}`]),
    ...compareDeclarations(before.declarations, after.declarations),
    ...compareImports(before.imports, after.imports),
    ...compareExports(before, after),
    ...compareDefinitions(before.definitions, after.definitions),
    ...compareEntries(listSharedEntries(before, after), listSharedEntries(after, before)),
  ];
  return details.length === 0 && isUndecoded(after) ? [NOT_UTF8] : boundDetails(details);
}

const NOT_UTF8 = 'a name or a value is not UTF-8, so it cannot be compared';

/** Every byte that is not UTF-8 reads as U+FFFD, so two names that hold one may differ and look alike. */
function isUndecoded(outline: Outline): boolean {
  return JSON.stringify({ ...outline, references: '' }).includes('\uFFFD');
}

const MAX_DETAILS = 100;
const MAX_DETAIL_LENGTH = 200;

/** Details as they may be printed: each once, none very long, and not very many. */
export function boundDetails(details: readonly string[]): string[] {
  const unique = [...new Set(details)];
  const shown = unique
    .slice(0, MAX_DETAILS)
    .map((detail) =>
      detail.length > MAX_DETAIL_LENGTH
        ? `${detail.slice(0, MAX_DETAIL_LENGTH - 1).replace(/[\ud800-\udbff]$/, '')}…`
        : detail,
    );
  const more = unique.length - shown.length;
  return more > 0 ? [...shown, `and ${groupDigits(more)} more`] : shown;
}

/** Whether a function grew by more than half or shrank to under half, and by 5 lines or more. */
export function isResized(before: number, after: number): boolean {
  return Math.abs(after - before) >= 5 && (after > before * 1.5 || after < before / 2);
}

function compareUnparsed(before: Outline, after: Outline): string[] {
  const [added] = missingFrom(before.unparsed, after.unparsed, ({ code }) => code);
  if (added) return [`parse error at line ${added.line}`];
  const [removed] = missingFrom(after.unparsed, before.unparsed, ({ code }) => code);
  return removed ? [`parse error in the earlier version, at line ${removed.line}`] : [];
}

const KIND_NAMES = new Map<DeclarationKind, string>([
  ['type', 'type alias'],
  ['member', 'enum member'],
  ['invocation', 'macro call'],
]);

function identity(declaration: Declaration): string {
  const { kind, signature } = declaration;
  const trait =
    kind === 'implementation' && signature.bases ? `${signature.bases.replaceAll(' ', '')} for ` : '';
  return `${KIND_NAMES.get(kind) ?? kind}: ${trait}${qualifiedName(declaration)}`;
}

function compareDeclarations(before: readonly Declaration[], after: readonly Declaration[]): string[] {
  const earlier = groupBy(before, identity);
  const later = groupBy(after, identity);
  return [
    ...outermost(after.filter((found) => !earlier.has(identity(found)))).map(
      (found) => `new ${identity(found)}`,
    ),
    ...outermost(before.filter((found) => !later.has(identity(found)))).map(
      (found) => `removed ${identity(found)}`,
    ),
    ...[...later].flatMap(([key, group]) => {
      const old = earlier.get(key);
      return old ? compareNamesakes(old, group) : [];
    }),
  ];
}

/** A new class is one change, not one for each member. A plain `impl` block is only its members. */
function outermost(declarations: readonly Declaration[]): Declaration[] {
  const notable = declarations.filter(({ kind, signature }) => kind !== 'implementation' || signature.bases);
  const names = new Set(notable.map(qualifiedName));
  return notable.filter(({ owner }) => !names.has(owner));
}

/** Compares the declarations of one name and kind: overloads, or the blocks that make up one type. */
function compareNamesakes(before: readonly Declaration[], after: readonly Declaration[]): string[] {
  const earlier = groupBy(before, shapeOf);
  const later = groupBy(after, shapeOf);
  const gone = unmatched(earlier, later);
  const come = unmatched(later, earlier);
  return [
    ...[...later].flatMap(([shape, group]) => compareSizes(earlier.get(shape) ?? [], group)),
    ...come.flatMap((now, index) => {
      const old = gone[index];
      return old ? [...compareHeads(old, now), ...compareSizes([old], [now])] : [`new ${variant(now)}`];
    }),
    ...gone.slice(come.length).map((old) => `removed ${variant(old)}`),
  ];
}

/** A member's own visibility is among its modifiers; its owner's is reported with the owner. */
function shapeOf({ signature, exported, owner }: Declaration): string {
  return `${Object.values(signature).join('\n')}\n${String(exported && owner === '')}`;
}

type Groups = ReadonlyMap<string, readonly Declaration[]>;

/** Two functions of one shape are two functions. Two `impl` blocks or assignments are as good as one. */
function unmatched(groups: Groups, others: Groups): Declaration[] {
  return [...groups].flatMap(([shape, group]) =>
    (group.some(isCallable) ? group : group.slice(0, 1)).slice(others.get(shape)?.length ?? 0),
  );
}

function variant(declaration: Declaration): string {
  return isCallable(declaration) ? `overload: ${qualifiedName(declaration)}` : identity(declaration);
}

const ASPECTS: readonly (readonly [keyof Signature, string])[] = [
  ['parameters', 'parameters'],
  ['type', 'type'],
  ['generics', 'generics'],
  ['bases', 'base types'],
  ['decorators', 'annotations'],
  ['modifiers', 'modifiers'],
];

const VISIBILITY = /\b(public|private|protected|internal|fileprivate|open|pub|crate|super)\b/g;

function compareHeads(before: Declaration, after: Declaration): string[] {
  const name = qualifiedName(after);
  const isVisibilityChanged = visibilityOf(before) !== visibilityOf(after);
  const details = ASPECTS.filter(([part]) => before.signature[part] !== after.signature[part]).map(
    ([part, label]) => {
      if (part === 'type' && isCallable(after)) return `return type changed: ${name}`;
      if (part !== 'modifiers') return `${label} changed: ${name}`;
      if (isVisibilityChanged) return `visibility changed: ${name}`;
      return `modifiers changed: ${name}${difference(keywordsOf(before), keywordsOf(after))}`;
    },
  );
  const isExportChanged = before.exported !== after.exported && after.owner === '' && !isVisibilityChanged;
  return isExportChanged ? [...details, `export status changed: ${name}`] : details;
}

function keywordsOf({ signature }: Declaration): string[] {
  return signature.modifiers.split(' ').filter((token) => /^[a-z]\w*$|^[?*&]$/i.test(token));
}

/** As in ` (+async, -static)`; '' if the lists hold the same. */
function difference(before: readonly string[], after: readonly string[]): string {
  const changes = [
    ...missingFrom(before, after, String).map((word) => `+${word}`),
    ...missingFrom(after, before, String).map((word) => `-${word}`),
  ];
  return changes.length > 0 ? ` (${changes.join(', ')})` : '';
}

function visibilityOf({ signature }: Declaration): string {
  return signature.modifiers.match(VISIBILITY)?.join() ?? '';
}

/** Code that was only wrapped anew keeps its checksum, and has not changed in size. */
function compareSizes(before: readonly Declaration[], after: readonly Declaration[]): string[] {
  const changed = (from: readonly Declaration[], others: readonly Declaration[]): Declaration[] =>
    missingFrom(others, from, ({ size }) => String(size?.checksum)).sort(
      (a, b) => (a.size?.lines ?? 0) - (b.size?.lines ?? 0),
    );
  const earlier = changed(before, after);
  return changed(after, before).flatMap((now, index) => {
    const [from, to] = [earlier[index]?.size?.lines, now.size?.lines];
    if (from === undefined || to === undefined || !isResized(from, to)) return [];
    return [`size changed: ${qualifiedName(now)} (${from} to ${to} lines)`];
  });
}

const IMPORT_NAMES: Readonly<Record<ImportKind, string>> = {
  import: 'import',
  dynamic: 'dynamic import',
  reexport: 're-export',
  include: 'include',
  system: 'include',
  module: 'module',
  part: 'part',
  library: 'library',
};

/** All statements with one source count as one, so that splitting or merging them changes nothing. */
function compareImports(before: readonly Import[], after: readonly Import[]): string[] {
  const key = ({ kind, source }: Import): string => `${IMPORT_NAMES[kind]} ${source}`;
  const [earlier, later] = [groupBy(before, key), groupBy(after, key)];
  const describe = ({ kind, source }: Import, what: string): string =>
    `${IMPORT_NAMES[kind]} ${what}: ${source}`;
  return [
    ...after.filter((found) => !earlier.has(key(found))).map((found) => describe(found, 'added')),
    ...before.filter((found) => !later.has(key(found))).map((found) => describe(found, 'removed')),
    ...[...later].flatMap(([source, group]) => {
      const old = earlier.get(source);
      if (!old) return [];
      const names = difference(namesTaken(old), namesTaken(group));
      return names ? [describe(group[0], 'changed') + names] : [];
    }),
  ];
}

function namesTaken(imports: readonly Import[]): string[] {
  const names = imports.flatMap(({ specifiers, localNames }) =>
    specifiers.map((name, index) =>
      name === localNames[index] ? name : `${name} as ${localNames[index] ?? ''}`,
    ),
  );
  return [...new Set(names)];
}

/** Leaves out the names that a declaration's or a re-export's detail has covered. */
function compareExports(before: Outline, after: Outline): string[] {
  const onlyIn = (outline: Outline, other: Outline): string[] => {
    const covered = new Set(missingFrom(exportedByStatement(other), exportedByStatement(outline), String));
    return missingFrom(other.exports, outline.exports, String).filter((name) => !covered.has(name));
  };
  return [
    ...onlyIn(after, before).map((name) => `export added: ${name}`),
    ...onlyIn(before, after).map((name) => `export removed: ${name}`),
  ];
}

function exportedByStatement({ declarations, imports }: Outline): string[] {
  const names = [
    ...declarations.filter(({ exported, owner }) => exported && owner === '').map(({ name }) => name),
    ...imports.flatMap(({ kind, localNames }) => (kind === 'reexport' ? localNames : [])),
  ];
  return [...new Set(names)];
}

/** A definition is known by its name. Its parts count, but neither their order nor the rest of its code. */
function compareDefinitions(before: readonly Definition[], after: readonly Definition[]): string[] {
  const label = ({ kind, name }: Definition): string => `${kind}: ${name}`;
  const earlier = new Map(before.map((found) => [label(found), found]));
  return [
    ...missingFrom(before, after, label).map((found) => `new ${label(found)}`),
    ...missingFrom(after, before, label).map((found) => `removed ${label(found)}`),
    ...after.flatMap((found) => {
      const parts = difference(earlier.get(label(found))?.parts ?? found.parts, found.parts);
      return parts ? [`${found.kind} changed: ${found.name}${parts}`] : [];
    }),
  ];
}

/** A new definition is one change, not one more for each of its keys. */
function listSharedEntries({ entries, definitions }: Outline, other: Outline): Entry[] {
  const own = new Set(
    missingFrom(other.definitions, definitions, ({ name }) => name).map(({ name }) => name),
  );
  return entries.filter(({ owner = '' }) => !own.has(owner));
}

/** Details name a key and never its value, which may be a secret. */
function compareEntries(before: readonly Entry[], after: readonly Entry[]): string[] {
  const [earlier, later] = [groupBy(before, ({ name }) => name), groupBy(after, ({ name }) => name)];
  const onlyIn = (groups: typeof later, others: typeof later): string[] =>
    [...groups.values()].flatMap(([{ kind, name }]) => {
      const parent = name.slice(0, Math.max(0, name.lastIndexOf('.')));
      const isUnderNewKey = kind === 'key' && parent !== '' && groups.has(parent) && !others.has(parent);
      return others.has(name) || isUnderNewKey ? [] : [`${kind}: ${name || TOP_LEVEL}`];
    });
  return [
    ...onlyIn(later, earlier).map((entry) => `new ${entry}`),
    ...onlyIn(earlier, later).map((entry) => `removed ${entry}`),
    ...[...later].flatMap(([name, group]) => {
      const old = earlier.get(name);
      return old ? compareValues(old, group) : [];
    }),
  ];
}

const TOP_LEVEL = '(top level)';

function compareValues(before: readonly Entry[], after: readonly [Entry, ...Entry[]]): string[] {
  const values = (entries: readonly Entry[]): string =>
    JSON.stringify(entries.flatMap(({ value }) => value || []).sort());
  if (values(before) === values(after)) return [];
  const [{ kind, name }] = after;
  if (kind === 'key') return [`value changed: ${name || TOP_LEVEL}`];
  if (before.length === after.length)
    return [`${kind === 'heading' ? 'heading level' : kind} changed: ${name}`];
  return [`${before.length < after.length ? 'new' : 'removed'} ${kind}: ${name}`];
}
