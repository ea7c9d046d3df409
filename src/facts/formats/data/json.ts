import { visit } from 'jsonc-parser';
import { parseError } from '../limits';
import { type Data, type Scalar, TreeBuilder } from './tree';

/** Reads JSON, with or without comments and trailing commas. */
export function parseJson(text: string): Data[] {
  const tree = new TreeBuilder();
  const close = (offset: number): void => tree.add(tree.close(offset + 1));
  visit(
    text,
    {
      onObjectBegin: (offset) => tree.open('mapping', offset),
      onArrayBegin: (offset) => tree.open('list', offset),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (name, offset) => tree.key(name, offset),
      onLiteralValue: (value: Scalar, start, length) =>
        tree.add({ value, start, end: start + length, count: 1 }),
      onError: (_code, _offset, _length, line) => {
        throw parseError(line + 1);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return tree.documents;
}
