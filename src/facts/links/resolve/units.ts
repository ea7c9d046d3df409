import { groupBy, lazy } from '../../../system/collections';
import type { AreaFiles, Resolver } from '../../imports/area-files';
import type { Import } from '../../outline/outline';
import type { Source } from '../../source';
import { findRules } from '../languages/rules';
import { type Entity, Unit } from './unit';

/** Files that see each other's names without imports, such as a Go package. */
export class Group {
  readonly names: ReadonlyMap<string, readonly Entity[]>;
  readonly extensions: ReadonlyMap<string, readonly Entity[]>;

  /** Of several of one name, as in files for different builds, only the first. */
  readonly interfaces = lazy(() =>
    [...this.names.values()].flatMap(([first]) => (first?.kind === 'interface' ? first : [])),
  );

  constructor(readonly units: readonly Unit[]) {
    this.names = merge(units.map(({ names }) => names));
    this.extensions = merge(units.map(({ extensions }) => extensions));
  }
}

function merge(maps: readonly ReadonlyMap<string, readonly Entity[]>[]): Map<string, Entity[]> {
  const rows = groupBy(
    maps.flatMap((map) => [...map]),
    ([name]) => name,
  );
  return new Map([...rows].map(([name, group]) => [name, group.flatMap(([, entities]) => entities)]));
}

/** An area's files, each unpacked when it is first needed. */
export class Units {
  /** The length of all that has been unpacked. */
  size = 0;
  /** The files that have been handed out since this was last cleared. */
  consulted = new Set<string>();
  private readonly units = new Map<string, Unit | undefined>();
  private readonly groups = new Map<string, { group: Group; consulted: ReadonlySet<string> }>();
  private readonly targets = new Map<string, readonly Unit[]>();

  constructor(
    readonly files: AreaFiles,
    private readonly resolve: Resolver,
  ) {}

  of(source: Source): Unit | undefined {
    this.consulted.add(source.path);
    if (!this.units.has(source.path)) {
      const rules = findRules(source.path);
      const outline = rules && source.outline;
      this.size += outline?.references.length ?? 0;
      this.units.set(source.path, outline && new Unit(source, outline, rules));
    }
    return this.units.get(source.path);
  }

  all(sources: readonly Source[]): Unit[] {
    return sources.flatMap((source) => this.of(source) ?? []);
  }

  /** The files that a module's name stands for, when it is written in a file. */
  imported(from: Unit, source: string, kind: Import['kind'] = 'import', line = 0): readonly Unit[] {
    const key = [from.source.path, source, kind, line].join('\0');
    let units = this.targets.get(key);
    if (!units) {
      const imported = { kind, source, specifiers: [], localNames: [], line, indirect: false };
      units = this.all(this.resolve(imported, from.source).flatMap((path) => this.files.get(path) ?? []));
      this.targets.set(key, units);
    }
    for (const unit of units) this.consulted.add(unit.source.path);
    return units;
  }

  group(key: string, list: () => readonly Unit[]): Group {
    const outer = this.consulted;
    let known = this.groups.get(key);
    if (!known) {
      const consulted = (this.consulted = new Set());
      known = { group: new Group(list()), consulted };
      this.groups.set(key, known);
      this.consulted = outer;
    }
    // Once for each search: a group is asked for with every name, and may hold the whole area.
    if (!outer.has(key)) for (const path of [key, ...known.consulted]) outer.add(path);
    return known.group;
  }
}
