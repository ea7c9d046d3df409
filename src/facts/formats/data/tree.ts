import { isArray } from '../../../system/json';
import type { Range } from '../../outline/code';
import { checkLimit } from '../limits';

/** A value of a JSON, YAML or TOML file, with its place. An alias shares the value of its anchor. */
export interface Data extends Range {
  readonly value: Scalar | Data[] | Map<string, Data>;
  /** The values in it and itself, with each alias spelled out. */
  readonly count: number;
}

export type Scalar = string | number | boolean | null;

interface Open {
  readonly value: Data[] | Map<string, Data>;
  readonly start: number;
  end: number;
  count: number;
  /** The key whose value comes next. */
  key?: { readonly name: string; readonly start: number } | undefined;
}

/** Builds values from a parser's events, and stops the parser at the first limit that they pass. */
export class TreeBuilder {
  readonly documents: Data[] = [];
  private readonly path: Open[] = [];
  private count = 0;

  get expectsKey(): boolean {
    const parent = this.path.at(-1);
    return parent?.value instanceof Map && !parent.key;
  }

  open(kind: 'list' | 'mapping', start: number): void {
    checkLimit(
      'depth',
      this.path.push({ value: kind === 'list' ? [] : new Map(), start, end: start, count: 1 }),
    );
    checkLimit('values', ++this.count);
  }

  /** Ends the innermost list or mapping, which has still to be added. */
  close(end?: number): Data {
    const open = this.path.pop();
    if (!open) throw new Error('nothing is open');
    this.count -= open.count;
    return { value: open.value, start: open.start, end: end ?? open.end, count: open.count };
  }

  key(name: string, start: number): void {
    checkLimit('pathLength', name.length);
    const parent = this.path.at(-1);
    if (parent) parent.key = { name, start };
  }

  /** The place of a mapping's value starts at its key. */
  add(data: Data): void {
    checkLimit('values', (this.count += data.count));
    const parent = this.path.at(-1);
    if (!parent) {
      this.documents.push(data);
      return;
    }
    const start = parent.key?.start ?? data.start;
    const end = Math.max(data.end, start + 1);
    if (parent.value instanceof Map) parent.value.set(parent.key?.name ?? '', { ...data, start, end });
    else parent.value.push(data);
    parent.key = undefined;
    parent.count += data.count;
    parent.end = Math.max(parent.end, end);
  }
}

/** A mapping's keys and values, with those that YAML's `<<` merges in. Anything else has none. */
export function listFields(data: Data | undefined): ReadonlyMap<string, Data> {
  if (!(data?.value instanceof Map)) return new Map();
  const merged = data.value.get('<<');
  if (!merged) return data.value;
  const sources = isArray(merged.value) ? merged.value.toReversed() : [merged];
  const own = [...data.value].filter(([key]) => key !== '<<');
  return new Map([...sources.flatMap((source) => [...listFields(source)]), ...own]);
}

export function listItems(data: Data | undefined): readonly Data[] {
  return isArray(data?.value) ? data.value : [];
}

export function findField(data: Data | undefined, ...keys: string[]): Data | undefined {
  return keys.reduce((found, key) => listFields(found).get(key), data);
}

/** A scalar as text; '' for null, a list or a mapping. */
export function findText(data: Data | undefined, ...keys: string[]): string {
  const value = findField(data, ...keys)?.value ?? '';
  return typeof value === 'object' ? '' : String(value);
}

/** The same for two values that differ only in style and in the order of keys. */
export function spellOut({ value }: Data): string {
  if (isArray(value)) return `[${value.map(spellOut).join()}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  const fields = [...value].map(([key, field]) => `${JSON.stringify(key)}:${spellOut(field)}`);
  return `{${fields.sort().join()}}`;
}
