import { uniqueBy } from '../system/collections';
import { compareText } from '../system/text';
import type { Atlas } from './atlas';
import { findMentioning } from './mentions';
import { type Dependency, findConstructed, isField, type Item, type LooseCall } from './model';

/** An item that depends on a target, by its shortest way there. */
export interface Dependant {
  readonly item: Item;
  readonly distance: number;
  /** The first step of that way. Its `to` is the next item, or a part or base of it. */
  readonly step: Dependency;
  /** The dependant or the target that the step leads to. */
  readonly next: Dependant | Origin;
}

export interface Origin {
  readonly item: Item;
  readonly distance: 0;
  readonly next?: undefined;
}

/** A place that names something which a change reaches, where the code does not show that it means it. */
interface Lead extends LooseCall {
  readonly to: Item;
}

/** What a change to some items reaches. */
export interface Reach {
  readonly origins: readonly Origin[];
  /** Nearest first. */
  readonly dependants: readonly Dependant[];
  readonly endpoints: readonly Dependant[];
  /** The items of whole test files, nearest first. */
  readonly tests: readonly Item[];
  /** They are not followed. Nearest first. */
  readonly leads: readonly Lead[];
  /** The endpoints that are among those leads, or use one directly. */
  readonly possibleEndpoints: readonly Item[];
  /** The test files that only those leads reach. */
  readonly possibleTests: readonly Item[];
  /** Whether more lies beyond the last hop that was asked for. */
  readonly goesOn: boolean;
}

export function impact(atlas: Atlas, targets: readonly Item[], hops = Infinity): Reach {
  const origins = targets.map((item): Origin => ({ item, distance: 0 }));
  // A change to a file or a type is a change to all that it holds.
  const inside = (item: Item): Item[] => [
    item,
    ...atlas.parts(item).flatMap((part) => (item.role === 'file' ? part : inside(part))),
  ];
  const changed = new Map(origins.map((origin) => [origin, inside(origin.item)]));
  const seen = new Set([...changed.values()].flat());
  const dependants: Dependant[] = [];
  let ring: readonly (Dependant | Origin)[] = origins;
  let goesOn = false;

  for (let distance = 1; ring.length > 0 && !goesOn; distance++) {
    const found: Dependant[] = [];
    for (const next of ring) {
      // Those who take a name from a barrel are linked to its declaration themselves.
      if (next.next && next.step.relation === 'reexports') continue;
      const items = next.next ? [next.item] : (changed.get(next) ?? []);
      for (const step of findSteps(atlas, items)) {
        if (seen.size < seen.add(step.from).size) found.push({ item: step.from, distance, step, next });
      }
    }
    ring = found.sort(byPlace);
    if (distance > hops) goesOn = found.length > 0;
    else for (const dependant of found) dependants.push(dependant);
  }
  const tests = findTests(
    atlas,
    [...origins, ...dependants].map(({ item }) => item),
  );
  // To have a dependant in a file is no change to that file's name.
  const onward = dependants.flatMap(({ item, distance }) =>
    distance < hops && item.role !== 'file' ? [item] : [],
  );
  const leads = findLeads(atlas, [...[...changed.values()].flat(), ...onward], targets, seen);
  const near = findNearLeads(atlas, leads);
  const isListed = new Set(tests);
  return {
    origins,
    dependants,
    endpoints: dependants.filter(({ item }) => item.role === 'endpoint'),
    tests,
    leads,
    possibleEndpoints: near.filter((item) => item.role === 'endpoint' && !seen.has(item)),
    possibleTests: findTests(atlas, near).filter((test) => !isListed.has(test)),
    goesOn,
  };
}

/** From a dependant to the target, both included. */
export function chainFrom(start: Dependant | Origin): Item[] {
  const chain: Item[] = [];
  for (let at: Dependant | Origin | undefined = start; at; at = at.next) chain.push(at.item);
  return chain;
}

/** What depends on the items directly. An import counts only for a file in which no use of them is known. */
function findSteps(atlas: Atlas, items: readonly Item[]): Dependency[] {
  const steps = items.flatMap((item) => [
    ...atlas.into(item),
    ...atlas.overridden(item).flatMap((base) => atlas.into(base)),
    // `new Pool()` names the class, and runs its constructor.
    ...[findConstructed(item) ?? []].flat().flatMap((type) => atlas.into(type)),
  ]);
  const uses = steps.filter(({ relation }) => relation !== 'imports' && relation !== 'tests');
  const using = new Set(uses.map(({ from }) => from.file.fromRoot));
  const imports = steps.filter(
    ({ relation, from }) => relation === 'imports' && !using.has(from.file.fromRoot),
  );
  return [...uses.sort((a, b) => Number(a.byModel) - Number(b.byModel)), ...imports];
}

/** Each item once. A field's name is too common to go by, unless the field itself is asked about. */
function findLeads(
  atlas: Atlas,
  reached: readonly Item[],
  targets: readonly Item[],
  known: ReadonlySet<Item>,
): Lead[] {
  const named = reached.filter((item) => !isField(item) || targets.includes(item));
  const firstOfName = new Set(uniqueBy(named, ({ word }) => word));
  const leads = named.flatMap((to) =>
    [...(firstOfName.has(to) ? atlas.unplaced(to) : []), ...findMentioning(atlas, to)].flatMap(
      ({ from, line }) => (known.has(from) ? [] : [{ from, line, to }]),
    ),
  );
  return uniqueBy(leads, ({ from }) => from);
}

/** The leads, with the endpoints and tests that use one directly. */
function findNearLeads(atlas: Atlas, leads: readonly Lead[]): Item[] {
  const users = leads.flatMap((lead) =>
    atlas
      .into(lead.from)
      .flatMap(({ from, relation }) =>
        from.role === 'endpoint' || (from.file.isTest && relation === 'calls') ? [from] : [],
      ),
  );
  return [...new Set([...leads.map(({ from }) => from), ...users])];
}

/** The test files that were reached, and those that belong to a file that was. */
function findTests(atlas: Atlas, reached: readonly Item[]): Item[] {
  const files = new Set(reached.flatMap((item) => atlas.fileItem(item.file.fromRoot) ?? []));
  const tests = [...files].flatMap((file) =>
    file.file.isTest
      ? [file]
      : atlas.into(file).flatMap(({ relation, from }) => (relation === 'tests' ? [from] : [])),
  );
  return [...new Set(tests)];
}

function byPlace({ item: a }: Dependant, { item: b }: Dependant): number {
  return (
    Number(a.file.isTest) - Number(b.file.isTest) ||
    compareText(a.file.fromRoot, b.file.fromRoot) ||
    (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0)
  );
}
