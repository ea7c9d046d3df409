import type { Unit } from './unit';
import type { Units } from './units';

const MAX_STEPS = 20_000;
const MAX_DEPTH = 120;

class GaveUp extends Error {}
const GAVE_UP = new GaveUp();

/**
 * The state of linking one file: what has been worked out, and how much work is left. No file's search
 * sees another's results, so links do not depend on the order in which files are linked.
 */
export class Search {
  private steps = 0;
  private depth = 0;

  constructor(
    readonly units: Units,
    readonly unit: Unit,
  ) {}

  /** Answers one question, or gives up if it takes too many steps. */
  attempt<T>(answer: () => T): T | undefined {
    this.steps = this.depth = 0;
    try {
      return answer();
    } catch (error) {
      if (error === GAVE_UP) return undefined;
      throw error;
    }
  }

  step(): void {
    if (++this.steps > MAX_STEPS) throw GAVE_UP;
  }

  /** Wraps each step that can lead back to itself. */
  deeper<T>(compute: () => T): T {
    this.step();
    if (++this.depth > MAX_DEPTH) throw GAVE_UP;
    const result = compute();
    this.depth--;
    return result;
  }
}

/** One kind of result that a search remembers. A result that depends on itself is undefined. */
export class Memo<T> {
  private readonly bySearch = new WeakMap<Search, Map<unknown, T | undefined>>();

  get(search: Search, key: unknown, compute: () => T): T | undefined {
    let known = this.bySearch.get(search);
    if (!known) this.bySearch.set(search, (known = new Map<unknown, T | undefined>()));
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found;
    known.set(key, undefined);
    try {
      const result = search.deeper(compute);
      known.set(key, result);
      return result;
    } catch (error) {
      known.delete(key);
      throw error;
    }
  }
}
