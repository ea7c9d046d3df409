import { createRequire } from 'node:module';
import { bundledFile } from '../../system/runtime/bundle';
import { isObject } from '../../system/json';
import type { Outline } from '../outline/outline';

/** The files of readers/. Each is a bundle of its own, so that a run compiles only the parsers that it uses. */
export type ReaderName = 'data' | 'dockerfile' | 'graphql' | 'markdown' | 'protobuf' | 'sql';

/** What a reader exports. `read` throws a `Refusal` for a text that has no outline. */
interface Reader {
  read(text: string, language: string): Partial<Outline>;
}

export function loadReader(name: ReaderName): Reader {
  const file = bundledFile('grammars', `${name}.cjs`);
  const reader: unknown = createRequire(file)(file);
  if (!isReader(reader)) throw new Error(`${file} is damaged`);
  return reader;
}

function isReader(value: unknown): value is Reader {
  return isObject(value) && typeof value.read === 'function';
}
