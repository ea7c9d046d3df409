import path from 'node:path';
import { pathKey } from '../system/paths';
import type { Atlas } from './atlas';
import { findInnermost, isField, type Item } from './model';

const NEAREST = 8;

/** A target that names no one item: it fits several, or none, and then the candidates are the nearest names. */
export interface Miss {
  readonly match: 'ambiguous' | 'unknown';
  readonly candidates: readonly Item[];
}

export type Resolution = { readonly match: 'one'; readonly item: Item } | Miss;

/** Turns a path as it was typed into the paths from the root that it may mean. */
export type PathReadings = (typed: string) => readonly string[];

/** A target is an id, a path, `path:line`, `path:name` or a name. The first reading that fits counts. */
export async function resolveTarget(
  atlas: Atlas,
  target: string,
  readings: PathReadings,
): Promise<Resolution> {
  const typed = pathKey(target.trim());
  const [, file = '', part = ''] = /^(.+?[^:]):(?!:)([^\\/].*)$/.exec(typed) ?? [];
  const lookups = [
    () => atlas.withId(typed),
    () => findFiles(atlas, typed, readings),
    () => (file ? findFiles(atlas, file, readings) : []).flatMap((found) => findPart(atlas, found, part)),
    () => findEverywhere(atlas, typed),
    () => findInModule(atlas, typed),
    () => atlas.findNaming(typed).filter(({ graphName }) => graphName.toLowerCase() === typed.toLowerCase()),
  ];
  for (const lookUp of lookups) {
    const [item, ...others] = lookUp();
    if (item && others.length === 0) return { match: 'one', item };
    if (item) {
      const candidates = [item, ...others].sort((a, b) => Number(a.file.isTest) - Number(b.file.isTest));
      return { match: 'ambiguous', candidates };
    }
  }
  const { find } = await import('./find');
  return { match: 'unknown', candidates: find(atlas, typed).items.slice(0, NEAREST) };
}

/** By the path from the root or the working folder; else by its end, which may be the path from the area. */
function findFiles(atlas: Atlas, typed: string, readings: PathReadings): Item[] {
  const [exact] = readings(typed).flatMap((reading) => atlas.fileItem(pathKey(reading)) ?? []);
  // A script named `build` must not hide the function.
  if (!/[./\\]/.test(typed)) return exact && findEverywhere(atlas, typed).length <= 1 ? [exact] : [];
  if (exact) return [exact];
  const tail = path.posix.join('/', typed.replaceAll('\\', '/'));
  const ending = atlas.files
    .filter(({ fromRoot }) => fromRoot.endsWith(tail))
    .flatMap(({ fromRoot }) => atlas.fileItem(fromRoot) ?? []);
  const fromArea = ending.filter(({ file }) => `/${file.path}` === tail);
  return fromArea.length > 0 ? fromArea : ending;
}

function findPart(atlas: Atlas, { file }: Item, part: string): Item[] {
  const items = atlas.inFile(file.fromRoot);
  const [, line] = /^(\d+)(?:[:-]\d+)?$/.exec(part) ?? [];
  if (line) return [findInnermost(items, Number(line)) ?? []].flat();
  const exact = items.filter(({ name }) => name === part);
  return exact.length > 0 ? exact : findNamed(items, part);
}

function findEverywhere(atlas: Atlas, typed: string): Item[] {
  return findNamed(atlas.findNaming(typed, toDotted(typed)), typed);
}

/** A name as its callers write it: `utils.echo` or `click.echo`, behind its file or the folders around that. */
function findInModule(atlas: Atlas, typed: string): Item[] {
  const parts = toDotted(typed).split('.');
  return parts.slice(1).flatMap((_, at) => {
    const module = `/${parts.slice(0, at + 1).join('/')}/`;
    const name = parts.slice(at + 1).join('.');
    return atlas.findNaming(name).filter((item) => {
      const { dir, name: stem } = path.posix.parse(item.file.fromRoot);
      return item.role !== 'file' && item.name === name && `/${dir}/${stem}/`.includes(module);
    });
  });
}

function toDotted(typed: string): string {
  return typed.replace(/\(\)$/, '').replace(/::|->|(?<=\w)#/g, '.');
}

/** `acquire`, `Pool.acquire` and `Pool::acquire()` all name a method. Letter case counts where it can. */
function findNamed(items: readonly Item[], typed: string): Item[] {
  const dotted = toDotted(typed);
  const fits = (name: string, wanted: string): boolean => name === wanted || name.endsWith(`.${wanted}`);
  const lower = dotted.toLowerCase();
  const isSymbol = ({ role }: Item): boolean => role !== 'file';
  let found = items.filter((item) => item.name === typed || (isSymbol(item) && fits(item.name, dotted)));
  if (found.length === 0)
    found = items.filter((item) => isSymbol(item) && fits(item.name.toLowerCase(), lower));
  if (!found.every(isField)) found = found.filter((item) => !isField(item));
  // A constructor that is named after its class is a part of it.
  return found.filter(({ owner }) => !owner || !found.includes(owner));
}
