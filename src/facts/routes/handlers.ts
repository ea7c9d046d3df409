import { uniqueBy } from '../../system/collections';
import type { Linker, Site } from '../links/link';
import type { Definition, Handler } from '../outline/outline';
import type { Source } from '../source';

/** For each route of a file, its handler; or what the handler calls, if it has no declaration of its own. */
export function findHandlers(source: Source, linker: Linker): Map<Definition, Site[]> {
  return new Map(
    source.outline?.definitions.flatMap((route): [Definition, Site[]][] =>
      route.handler ? [[route, findSites(source, route.handler, linker)]] : [],
    ),
  );
}

function findSites(source: Source, handler: Handler, linker: Linker): Site[] {
  const declared = findDecorated(source, handler) ?? findNamed(source, handler, linker);
  if (declared) return [declared];
  // What a local function is part of is not what is called.
  const isAround = ({ path, holders: [inner] }: Site): boolean =>
    path === source.path && inner !== undefined && holdsLine(inner.lineRange, handler.line);
  return uniqueBy(
    linker.findCalled(source, handler).filter((site) => !isAround(site)),
    ({ holders: [inner] }) => inner,
  );
}

/** A function that bears its route itself. It goes by its line, since others may have its name. */
function findDecorated({ path, outline }: Source, { name, line }: Handler): Site | undefined {
  const holders = outline?.declarations.filter(({ lineRange }) => holdsLine(lineRange, line)) ?? [];
  const own = holders.findLastIndex((declaration) => declaration.name === name);
  return own < 0 ? undefined : { path, holders: holders.slice(0, own + 1).reverse() };
}

function findNamed(source: Source, { name, line, start, end }: Handler, linker: Linker): Site | undefined {
  const site = name ? linker.findNamed(source, name, line) : undefined;
  const [found] = site?.holders ?? [];
  // A local function leads to the declaration around it.
  if (!found || (site?.path === source.path && found.name !== name.split('.').at(-1))) return undefined;
  // In `makeHandler(database)`, the name is of something that the handler uses.
  const isData = ['constant', 'variable', 'field'].includes(found.kind) && end - start > name.length;
  return isData ? undefined : site;
}

function holdsLine([first, last]: readonly [number, number], line: number): boolean {
  return first <= line && line <= last;
}
