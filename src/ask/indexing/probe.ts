import { findLanguage } from '../../facts/outline/languages';
import type { Import } from '../../facts/outline/outline';
import type { Source } from '../../facts/source';

/** A file with these imports and no other outline, which is enough to resolve them and spares reading its own. */
export function createProbe(source: Source, imports: readonly Import[]): Source {
  const language = findLanguage(source.path)?.id;
  return override(source, { outline: { language, imports, declarations: [], packageName: '' } });
}

/** Not a copy, which would read the text and the outline of every file. */
export function override(source: Source, values: Partial<Record<keyof Source, unknown>>): Source {
  return new Proxy(source, {
    get: (target, key): unknown => Reflect.get(Object.hasOwn(values, key) ? values : target, key),
  });
}
