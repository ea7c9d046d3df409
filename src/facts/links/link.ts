import type { AreaFiles } from '../imports/area-files';
import type { Imports } from '../imports/imports';
import type { Range } from '../outline/code';
import type { Declaration } from '../outline/outline';
import type { Source } from '../source';
import { findRules } from './languages/rules';
import { findMentions } from './mentions';
import { findTarget, resolveCall } from './resolve/calls';
import { declaredBases } from './resolve/members';
import { selfIn } from './resolve/names';
import { Search } from './resolve/search';
import { findPath } from './resolve/types';
import { type Entity, hasMembers, type Unit } from './resolve/unit';
import { Units } from './resolve/units';

/** A place in a file. */
export interface Site {
  readonly path: string;
  /** The declarations of the file's outline around it, innermost first. None at the top level. */
  readonly holders: readonly Declaration[];
}

export interface Link {
  readonly type: 'calls' | 'inherits' | 'implements';
  readonly from: Site;
  readonly to: Site;
}

/** One line's use of a declaration, or of a method that cannot be placed. To pass a function is to hand it on. */
export type Use = { readonly from: Site; readonly line: number } & (
  | { readonly type: Link['type'] | 'passes'; readonly to: Site }
  | { readonly type: 'unknown'; readonly name: string }
);

/** A link from a declaration of the file at hand, which is given by its index. */
type Found = readonly [type: Link['type'], holder: number, target: Entity];

/** Such a base lends members, and makes no subtype. */
const PART_OF_A_TYPE = /^(Pick|Omit|Partial) ?</;

/** How many characters of references may be held unpacked at first. */
const UNPACKED_LIMIT = 2 * 2 ** 20;

/** Whether calls and base types are looked for in a file's language. */
export function isLinked(path: string): boolean {
  return findRules(path) !== undefined;
}

/** Finds what the files of an area call, inherit and implement. It reads only the outlines that it needs. */
export class Linker {
  private units: Units;
  private limit = UNPACKED_LIMIT;

  constructor(
    private readonly files: AreaFiles,
    private readonly imports: Pick<Imports, 'resolve'>,
  ) {
    this.units = this.createUnits();
  }

  /** Does some work, and gives the files that were read for it. Its result holds until one of those changes. */
  trace<T>(work: () => T): { result: T; consulted: Set<string> } {
    const consulted = (this.units.consulted = new Set<string>());
    return { result: work(), consulted };
  }

  /** Each link once, in a fixed order. */
  linksFrom(source: Source): Link[] {
    const links = new Map<string, Link>();
    this.searchIn(source, (search) => {
      const { unit } = search;
      for (const [type, holder, target] of [...findBases(search), ...findCalls(search)]) {
        const key = `${type} ${holder} ${target.holder} ${target.unit.source.path}`;
        const isToItself = target.unit === unit && target.holder === holder;
        if (links.has(key) || isToItself || target.holder < 0) continue;
        links.set(key, { type, from: siteOf(unit, holder), to: siteOf(target.unit, target.holder) });
      }
    });
    return [...links.values()];
  }

  /** The links with their lines and repeats, and what else a question about callers needs. */
  findUses(source: Source): Use[] {
    const uses = this.searchIn(source, (search) => {
      const { unit } = search;
      const bases = [...findBases(search)].flatMap(([type, holder, target]): Use[] => {
        const from = siteOf(unit, holder);
        const line = from.holders[0]?.lineRange[0] ?? 1;
        return target.holder < 0 ? [] : [{ type, from, to: siteOf(target.unit, target.holder), line }];
      });
      const mentions = [...findMentions(search)].flatMap((mention): Use[] => {
        const { holder, line } = mention;
        const from = siteOf(unit, holder);
        if (mention.type === 'unknown') return [{ type: 'unknown', name: mention.name, from, line }];
        const to = siteOf(mention.target.unit, mention.target.holder);
        // A local function has no declaration of its own, and so looks like the one around it.
        const isLocal =
          mention.target.unit === unit &&
          mention.target.holder === holder &&
          to.holders[0]?.name !== mention.target.name;
        return isLocal || to.holders.length === 0 ? [] : [{ type: mention.type, from, to, line }];
      });
      return [...bases, ...mentions];
    });
    return uses ?? [];
  }

  /** The declaration that a dotted name such as `users.list` stands for, where it is written on or after a line. */
  findNamed(source: Source, name: string, line: number): Site | undefined {
    const lineStart = source.text.split('\n', line - 1).reduce((length, text) => length + text.length + 1, 0);
    const offset = Math.max(lineStart, source.text.indexOf(name, lineStart));
    const target = this.searchIn(source, (search) =>
      search.attempt(() => findTarget(search, findPath(search, name, search.unit.placeAt(offset), 'callee'))),
    );
    return target && target.holder >= 0 ? siteOf(target.unit, target.holder) : undefined;
  }

  /** What the code between two offsets calls, in order. */
  findCalled(source: Source, { start, end }: Range): Site[] {
    const targets = this.searchIn(source, (search) =>
      search.unit
        .calls()
        .filter((call) => start <= call.start && call.start < end)
        .flatMap((call) => search.attempt(() => resolveCall(search, call)?.target()) ?? []),
    );
    return (targets ?? [])
      .filter(({ holder }) => holder >= 0)
      .map(({ unit, holder }) => siteOf(unit, holder));
  }

  private searchIn<T>(source: Source, find: (search: Search) => T): T | undefined {
    if (this.units.size > this.limit) {
      // The limit grows each time, so that files which many others need are unpacked only a few times.
      this.limit = 1.25 * this.units.size;
      const { consulted } = this.units;
      this.units = Object.assign(this.createUnits(), { consulted });
    }
    const unit = this.units.of(source);
    return unit && find(new Search(this.units, unit));
  }

  private createUnits(): Units {
    return new Units(this.files, (imported, from) => this.imports.resolve(imported, from));
  }
}

function siteOf(unit: Unit, holder: number): Site {
  return { path: unit.source.path, holders: unit.holders(holder) };
}

function* findCalls(search: Search): Generator<Found> {
  for (const call of search.unit.calls()) {
    const target = search.attempt(() => resolveCall(search, call)?.target());
    if (target) yield ['calls', call.holder, target];
  }
}

function* findBases(search: Search): Generator<Found> {
  const { unit } = search;
  for (const entity of unit.entities) {
    if (entity.kind !== 'extension' && !(entity.name && hasMembers(entity))) continue;
    const from = entity.kind === 'extension' ? findExtended(search, entity) : entity;
    if (unit.outline.declarations[from.holder]?.name !== from.name && from.kind !== 'extension') continue;
    const bases = search.attempt(() => declaredBases(search, entity)) ?? [];
    for (const [index, { relation, value }] of bases.entries()) {
      if (value?.kind !== 'instance' || PART_OF_A_TYPE.test(entity.bases?.[index]?.[1] ?? '')) continue;
      const [base] = value.parts;
      const isContract = base.kind === 'interface' && entity.kind !== 'interface';
      const isImplemented = relation === 'implements' || (relation === 'base' && isContract);
      yield [isImplemented ? 'implements' : 'inherits', from.holder, base];
    }
    for (const contract of unit.rules.findSatisfied?.(search, entity) ?? [])
      yield ['implements', from.holder, contract];
  }
}

/** The type that an extension adds to, if it is in the same file; else the extension. */
function findExtended(search: Search, extension: Entity): Entity {
  const type = search.attempt(() => selfIn(search, extension));
  return type?.kind === 'instance' && type.parts[0].unit === extension.unit ? type.parts[0] : extension;
}
