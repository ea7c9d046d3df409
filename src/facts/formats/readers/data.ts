import type { Outline } from '../../outline/outline';
import { findDefinitions, isOpenApi } from '../data/dialects';
import { EntryList } from '../data/entries';
import { parseJson } from '../data/json';
import { parseToml } from '../data/toml';
import { spellOut } from '../data/tree';
import { parseYaml } from '../data/yaml';
import { createCode, digestText, joinNamesakes } from '../definitions';

/** The outline of JSON, YAML or TOML is its keys and strings, and what it defines in a known dialect. */
export function read(text: string, language: string): Partial<Outline> {
  const documents =
    language === 'toml' ? parseToml(text) : language === 'json' ? parseJson(text) : parseYaml(text);
  const found = language === 'toml' ? [] : findDefinitions(documents, language);
  const owners = new Map(found.map(({ data, name }) => [data, name]));
  const list = new EntryList(owners, documents.some(isOpenApi) ? ['description', 'summary'] : []);
  // The keys of a Kubernetes object go under its name, apart from those of the file's other objects.
  for (const document of documents) list.add(document, owners.get(document) ?? '');
  if (found.length === 0) return { entries: list.entries };
  const code = createCode(text);
  const definitions = found.map(({ data, ...head }) => ({
    ...head,
    lineRange: code.lineRange(data),
    digest: digestText(spellOut(data)),
  }));
  return { entries: list.entries, definitions: joinNamesakes(definitions) };
}
