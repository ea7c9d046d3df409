import type { ClassSignature, FunctionSignature, ImportSignature, Signatures } from '../../graph/signatures';
import { groupBy, missingFrom } from '../../system/collections';
import { tokensOf, unquote } from './code';
import { boundDetails, isResized } from './compare';
import { isCallable, isData, qualifiedName } from './kinds';
import type { Declaration, Outline } from './outline';
import { type Recorder, recorderFor } from './recorders';

const NOTHING: Signatures = { functions: [], classes: [], imports: [], exports: [] };

/** What the plugin would record of the file in a fingerprint, as nearly as an outline can tell. */
export function signaturesOf(outline: Outline): Signatures {
  const recorder = recorderFor(outline.language);
  if (!recorder) return NOTHING;
  const recorded = recordedDeclarations(outline, recorder);
  const nameOf = (found: Declaration): string => recorder.name?.(found) ?? found.name;
  const functions = recorded
    .filter(({ found, owner }) => isListedAsFunction(found, owner, recorder))
    .map(({ found }) => found);
  const classes = recorded.map(({ found }) => found).filter(({ kind }) => recorder.classes.includes(kind));
  const members = groupBy(
    recorded.map(({ found }) => found),
    ({ owner }) => owner,
  );
  const membersOf = (type: Declaration): Declaration[] => members.get(qualifiedName(type)) ?? [];
  const exports = {
    statements: () => exportStatements(outline),
    'top level': () => [...functions, ...classes].filter(({ owner }) => owner === '').map(nameOf),
    functions: () => [...functions, ...classes].filter(({ isPublic }) => isPublic).map(nameOf),
    members: () =>
      [...functions, ...classes, ...classes.flatMap(membersOf).filter(isData)]
        .filter(({ isPublic, kind }) => isPublic && kind !== 'extension')
        .map(nameOf),
  }[recorder.exports]();
  const exported = new Set(exports);
  const innerLines = markInnerLines(outline);
  // The keys are in the plugin's order, so that a changed entry differs in few lines.
  const common = (found: Declaration): Pick<ClassSignature, 'exported' | 'lineCount'> => ({
    exported: exported.has(nameOf(found)),
    lineCount: found.lineRange[1] - found.lineRange[0] + 1,
  });
  return {
    functions: functions.map((found) => ({
      name: nameOf(found),
      params: recorder.params?.(found) ?? found.parameterNames,
      ...(found.typeText && !/^(asserts |\w+ is )/.test(found.typeText) && { returnType: found.typeText }),
      ...common(found),
      ...(recorder.omitsBodies && {
        lineCount: (found.bodyLine ?? found.lineRange[1]) - found.lineRange[0] + 1,
      }),
    })),
    classes: classes.map((found) => ({
      name: nameOf(found),
      methods: recorder.disowns?.(found) ? [] : membersOf(found).filter(isMethod).map(nameOf),
      properties: membersOf(found).filter(isProperty).map(nameOf),
      ...common(found),
    })),
    imports: recorder.imports(outline.imports.filter(({ indirect, line }) => !indirect && !innerLines[line])),
    exports,
  };
}

const isMethod = (member: Declaration): boolean => isCallable(member) && !member.isField;
const isProperty = (member: Declaration): boolean => member.isField ?? isData(member);

interface Recorded {
  readonly found: Declaration;
  readonly owner: Declaration | undefined;
}

/** The plugin reads the top level and, one level down, the members of types. */
function recordedDeclarations({ declarations }: Outline, recorder: Recorder): Recorded[] {
  const owners = new Map<string, Declaration>();
  const open = new Set<Declaration>();
  const recorded: Recorded[] = [];
  for (const found of declarations) {
    const parent = owners.get(found.owner);
    owners.set(qualifiedName(found), found);
    const owner = parent?.kind === 'namespace' ? undefined : parent;
    if (found.indirect || (parent && !open.has(parent)) || recorder.skips?.(found, owner)) continue;
    if (owner && !isCallable(found) && !isData(found)) continue;
    if (!owner) open.add(found);
    recorded.push({ found, owner });
  }
  return recorded;
}

function isListedAsFunction(
  found: Declaration,
  owner: Declaration | undefined,
  { hosts }: Recorder,
): boolean {
  if (!isCallable(found)) return false;
  // A method whose type is declared in another file has no owner here.
  return owner ? hosts.includes(owner.kind) : found.kind === 'function' || hosts.length > 0;
}

/** By line, 1 where it lies in a declaration and is not its first. */
function markInnerLines({ declarations }: Outline): Uint8Array {
  const marks = new Uint8Array(
    declarations.reduce((most, { lineRange }) => Math.max(most, lineRange[1]), 0) + 1,
  );
  for (const { lineRange } of declarations) marks.fill(1, lineRange[0] + 1, lineRange[1] + 1);
  return marks;
}

/** The plugin sees no exported types, and calls a default function by its own name. */
function exportStatements({ exports, indirectExports, declarations, imports }: Outline): string[] {
  const topLevel = declarations.filter(({ owner, exported }) => owner === '' && exported);
  const isValue = (found: Declaration): boolean =>
    isCallable(found) || isData(found) || found.kind === 'class';
  const values = new Set(topLevel.filter(isValue).map(({ name }) => name));
  const unseen = new Set([
    'default',
    ...indirectExports,
    ...topLevel.map(({ name }) => name).filter((name) => !values.has(name)),
    ...imports.flatMap(({ kind, specifiers, localNames }) =>
      kind === 'reexport' && specifiers.includes('*') ? localNames : [],
    ),
  ]);
  const defaults = topLevel.filter(
    (found) => found.isPublic && found.kind === 'function' && !exports.includes(found.name),
  );
  return [...exports.filter((name) => !unseen.has(name)), ...defaults.map(({ name }) => name)];
}

const NO_STRUCTURE = 'the fingerprint records no structure to compare with';

/** Why a fingerprint cannot show whether a file's structure has changed, if it cannot. */
export function findObstacle(stored: Signatures, outline: Outline): string | undefined {
  const { functions, classes, imports, exports } = stored;
  const isEmpty = functions.length + classes.length + imports.length + exports.length === 0;
  if (isEmpty || !recorderFor(outline.language)) return NO_STRUCTURE;
  if (outline.unparsed[0]) return `parse error at line ${outline.unparsed[0].line}`;
  return (
    outline.definitions[0] && `the fingerprint records no ${outline.definitions[0].kind}s to compare with`
  );
}

/**
 * The coarse comparison, for a file whose earlier text is lost. A thing is new if the plugin would
 * record it and has not; it is gone only if the outline has nothing of its name.
 */
export function compareSignatures(stored: Signatures, outline: Outline): string[] {
  const recorder = recorderFor(outline.language);
  const { functions, classes, imports, exports } = stored;
  const obstacle = findObstacle(stored, outline);
  if (obstacle || !recorder) return [obstacle ?? NO_STRUCTURE];
  const now = signaturesOf(asOldAs(stored, outline, recorder));
  const details = [
    ...compareFunctions(functions, now.functions, outline, recorder),
    ...compareClasses(classes, now.classes, outline),
    ...compareImports(imports, now.imports, outline),
    ...(recorder.exports === 'statements'
      ? compareExports(exports, now.exports, outline)
      : compareVisibility(stored, now)),
  ];
  return boundDetails(details);
}

/** Leaves out what only later versions of the plugin record, unless the fingerprint shows that it is from one. */
function asOldAs({ classes }: Signatures, outline: Outline, { recent }: Recorder): Outline {
  const names = new Set(outline.declarations.filter((found) => recent?.(found)).map(qualifiedName));
  if (classes.some(({ name }) => names.has(name))) return outline;
  const isOld = (found: Declaration): boolean => !names.has(qualifiedName(found).replace(/\..*/, ''));
  return { ...outline, declarations: outline.declarations.filter(isOld) };
}

/** The plugin writes some names with their owner, as in `Pool.init`, `self.open` or `extension Pool`. */
function bareName({ name }: { readonly name: string }): string {
  return unquote(name.replace(/^.*(?:\w\.|::)|^extension /, ''));
}

function compareFunctions(
  stored: readonly FunctionSignature[],
  now: readonly FunctionSignature[],
  outline: Outline,
  recorder: Recorder,
): string[] {
  const details = [
    ...missingFrom(stored, now, bareName).map(({ name }) => `new function: ${name}`),
    ...missingFrom<{ name: string }>(outline.declarations.filter(isCallable), stored, bareName).map(
      ({ name }) => `removed function: ${name}`,
    ),
  ];
  const earlier = groupBy(stored, bareName);
  for (const [name, group] of groupBy(now, bareName)) {
    const old = earlier.get(name);
    if (!old) continue;
    const differ = (keyOf: (found: FunctionSignature) => string): boolean =>
      missingFrom(old, group, keyOf).length > 0 && missingFrom(group, old, keyOf).length > 0;
    if (differ(({ params }) => tokensOf(params.join()).join(' ')))
      details.push(`parameters changed: ${name}`);
    if (differ(({ returnType = '' }) => tokensOf(returnType).join('')))
      details.push(`return type changed: ${name}`);
    if (old.length === group.length && !recorder.omitsBodies) details.push(...compareSizes(name, old, group));
  }
  return details;
}

/** Overloads are paired by size, which no reordering changes. */
function compareSizes(
  name: string,
  stored: readonly FunctionSignature[],
  now: readonly FunctionSignature[],
): string[] {
  const sizes = (group: readonly FunctionSignature[]): number[] =>
    group.map(({ lineCount }) => lineCount).sort((a, b) => a - b);
  const earlier = sizes(stored);
  return sizes(now).flatMap((to, index) => {
    const from = earlier[index] ?? to;
    return isResized(from, to) ? [`size changed: ${name} (${from} to ${to} lines)`] : [];
  });
}

function compareClasses(
  stored: readonly ClassSignature[],
  now: readonly ClassSignature[],
  outline: Outline,
): string[] {
  const membersOf = (group: readonly ClassSignature[]): string[] => [
    ...new Set(
      group.flatMap(({ methods, properties }) =>
        [...methods, ...properties].map((name) => bareName({ name })),
      ),
    ),
  ];
  const byName = groupBy(outline.declarations, bareName);
  const byOwner = groupBy(outline.declarations, ({ owner }) => bareName({ name: owner }));
  const names = new Set([...outline.declarations, ...now].map(bareName));
  const earlier = groupBy(stored, bareName);
  return [
    ...now.filter((found) => !earlier.has(bareName(found))).map(({ name }) => `new class: ${name}`),
    ...stored.filter((found) => !names.has(bareName(found))).map(({ name }) => `removed class: ${name}`),
    ...[...groupBy(now, bareName)].flatMap(([type, group]) => {
      const old = earlier.get(type);
      if (!old) return [];
      const present = new Set([
        ...membersOf(group),
        ...(byOwner.get(type) ?? []).map(({ name }) => name),
        // A class's own parameters may be recorded as properties.
        ...(byName.get(type) ?? []).flatMap(({ parameterNames }) => parameterNames),
      ]);
      return [
        ...missingFrom(membersOf(old), membersOf(group), String).map((name) => `new member: ${type}.${name}`),
        ...membersOf(old)
          .filter((name) => !present.has(name))
          .map((name) => `removed member: ${type}.${name}`),
      ];
    }),
  ];
}

function compareImports(
  stored: readonly ImportSignature[],
  now: readonly ImportSignature[],
  outline: Outline,
): string[] {
  const bySource = ({ source }: ImportSignature): string => source;
  const [earlier, later] = [groupBy(stored, bySource), groupBy(now, bySource)];
  const taken = (group: readonly ImportSignature[]): string =>
    [...new Set(group.flatMap(({ specifiers }) => specifiers))].sort().join();
  return [
    ...[...later].flatMap(([source, group]) => {
      const old = earlier.get(source);
      if (!old) return [`import added: ${source}`];
      return taken(old) === taken(group) ? [] : [`import changed: ${source}`];
    }),
    ...[...earlier.keys()]
      .filter((source) => !later.has(source) && !outline.imports.some((found) => found.source === source))
      // A Rust path that the plugin could not split is recorded as a piece of code.
      .filter((source) => /^[^\s{]+$/.test(source))
      .map((source) => `import removed: ${source}`),
  ];
}

function compareExports(stored: readonly string[], now: readonly string[], outline: Outline): string[] {
  const present = new Set([
    ...outline.exports,
    ...outline.declarations.flatMap(({ exported, owner, name }) => (exported && !owner ? name : [])),
  ]);
  return [
    ...missingFrom(stored, now, unquote).map((name) => `export added: ${name}`),
    // A destructuring export is recorded as its whole pattern.
    ...stored
      .filter((name) => !present.has(unquote(name)) && !/^[{[]/.test(name))
      .map((name) => `export removed: ${name}`),
  ];
}

function compareVisibility(stored: Signatures, now: Signatures): string[] {
  const earlier = new Map(
    [...stored.functions, ...stored.classes].map(({ name, exported }) => [name, exported]),
  );
  return [...now.functions, ...now.classes]
    .filter(({ name, exported }) => earlier.get(name) === !exported)
    .map(({ name }) => `export status changed: ${name}`);
}
