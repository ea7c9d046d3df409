import { isArray } from '../../../system/json';
import type { Entry } from '../../outline/outline';
import { checkLimit } from '../limits';
import { withoutVersions } from '../versions';
import type { Data } from './tree';

/** Lists the keys of a file's documents, with the strings that they hold. */
export class EntryList {
  readonly entries: Entry[] = [];
  private length = 0;

  /**
   * @param owners The name of the definition that a value makes.
   * @param prose The keys whose strings do not count.
   */
  constructor(
    private readonly owners: ReadonlyMap<Data, string>,
    private readonly prose: readonly string[],
  ) {}

  /** The items of a list share its path, so that their order does not count. */
  add(data: Data, name: string, within = '', depth = 0): void {
    const { value } = data;
    const owner = this.owners.get(data) ?? within;
    const text = typeof value === 'string' ? value : '';
    checkLimit('depth', depth);
    checkLimit('pathLength', name.length);
    checkLimit('expandedLength', (this.length += name.length + text.length));
    if (name || !(value instanceof Map)) {
      this.entries.push({
        kind: 'key',
        name,
        value: text && withoutVersions(name, text.trim()),
        ...(owner && { owner }),
      });
    }
    if (isArray(value)) for (const item of value) this.add(item, name, owner, depth + 1);
    if (!(value instanceof Map)) return;
    for (const [key, field] of value) {
      if (typeof field.value === 'string' && this.prose.includes(key)) this.length += field.value.length;
      else this.add(field, name ? `${name}.${key}` : key, owner, depth + 1);
    }
    checkLimit('expandedLength', this.length);
  }
}
