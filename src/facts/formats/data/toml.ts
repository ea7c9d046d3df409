import { parse, TomlError } from 'smol-toml';
import { isArray, isObject } from '../../../system/json';
import { parseError } from '../limits';
import { type Data, TreeBuilder } from './tree';

/** The parser gives no places, and nothing in TOML needs one. */
export function parseToml(text: string): Data[] {
  const tree = new TreeBuilder();
  try {
    addValue(tree, parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    throw error instanceof TomlError ? parseError(error.line) : error;
  }
  return tree.documents;
}

function addValue(tree: TreeBuilder, value: unknown): void {
  if (!isArray(value) && !isObject(value)) {
    tree.add({ value: typeof value === 'string' ? value : null, start: 0, end: 0, count: 1 });
    return;
  }
  tree.open(isArray(value) ? 'list' : 'mapping', 0);
  for (const [key, item] of Object.entries(value)) {
    if (tree.expectsKey) tree.key(key, 0);
    addValue(tree, item);
  }
  tree.add(tree.close());
}
