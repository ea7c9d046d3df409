import path from 'node:path';
import type { Area } from '../../area/area';
import { resolveReadings } from '../../area/locate';
import { answer } from '../../ask/answer';
import type { Atlas } from '../../ask/atlas';
import { impact } from '../../ask/impact';
import { Library, type Scope } from '../../ask/library';
import { findInnermost, formatPlace, holdsLine, type Item } from '../../ask/model';
import { findCalls } from '../../ask/show';
import type { ToolName } from '../../ask/tool-list';
import { runTool } from '../../ask/tools';
import { describeLimit } from '../../ask/words/text';
import { PLAIN_VOICE } from '../../ask/words/voice';
import { UserError } from '../../system/errors';
import { pathKey, relativeWithin } from '../../system/paths';
import { html, type PageFrame } from '../report-page/html';
import { renderImpactPage } from './impact-page';
import { renderPicture } from './picture';

const MATCHES = 50;
const REPORT_HOPS = 2;

export interface Workspace {
  readonly areas: readonly Area[];
}

export interface Changes {
  readonly area: Area;
  readonly paths: readonly string[];
}

export interface Place {
  /** Absolute. */
  readonly file: string;
  readonly line: number;
}

export interface Position extends Place {
  readonly word: string;
}

/** An item, as far as the editor shows it. */
export interface Card extends Place, Pick<Item, 'name' | 'role' | 'summary' | 'trust'> {
  /** Its place, from the root. */
  readonly label: string;
  readonly layer: string;
  /** Names it in a question, also after its lines have moved. */
  readonly target: string;
  readonly areaDir: string;
  /** From the area. */
  readonly path: string;
}

export interface Callers {
  readonly card: Card;
  readonly callers: number;
  readonly calls: readonly Place[];
  /** Calls of its name that may or may not be of it. */
  readonly possible: readonly Place[];
}

type RootedScope = Scope & { readonly root: string };

const library = new Library();

export function answerTool(request: Workspace & { tool: ToolName; input: unknown }): Promise<string> {
  return runTool(library, joinRoots(request), request.tool, request.input);
}

export async function findMatches(
  request: Workspace & { query: string },
): Promise<{ cards: Card[]; limits: string[] }> {
  const scope = joinRoots(request);
  const atlas = await library.read(scope.areas);
  const found = await answer(atlas, { ask: 'find', query: request.query, limit: MATCHES }, scope.readings);
  return {
    cards:
      found.kind === 'found'
        ? found.items.filter(({ file }) => file.path).map((item) => toCard(scope, item))
        : [],
    limits: found.limits.map((limit) => describeLimit(limit, PLAIN_VOICE)),
  };
}

/** The symbol of this name that is declared or used on a line. Only the file's own areas are read. */
export async function findSymbol(request: Workspace & Position): Promise<{ named?: Card; around?: Card }> {
  const { file, line, word } = request;
  const scope = joinRoots(request);
  const atlas = await library.read(scope.areas.filter(({ dir }) => relativeWithin(dir, file) !== undefined));
  const items = itemsIn(scope, atlas, file);
  const used = items
    .flatMap((item) => atlas.outOf(item))
    .filter((use) => use.line === line && use.to.word === word);
  const declared = items.filter(
    (item) => item.word === word && holdsLine(item, line) && line <= (item.headEnd ?? 0),
  );
  const [named, other] = new Set(declared.length > 0 ? declared.slice(-1) : used.map(({ to }) => to));
  const around = findInnermost(items, line);
  return {
    ...(named && !other && { named: toCard(scope, named) }),
    ...(around && { around: toCard(scope, around) }),
  };
}

/** The callers of each function of a file; none where calls are not read, since 0 would be untrue. */
export async function listCallers(request: Workspace & { file: string }): Promise<Callers[]> {
  const scope = joinRoots(request);
  const atlas = await library.read(scope.areas);
  const toPlace = (from: Item, line = from.lines?.[0] ?? 1): Place => ({
    file: path.join(scope.root, from.file.fromRoot),
    line,
  });
  return itemsIn(scope, atlas, request.file)
    .filter(({ role, file }) => role === 'callable' && file.blindSpot !== 'calls-not-read')
    .map((item) => {
      const calls = findCalls(atlas, item);
      return {
        card: toCard(scope, item),
        callers: new Set(calls.map((call) => call.item)).size,
        calls: calls.map((call) => toPlace(call.item, call.line)),
        possible: atlas.looseCalls(item).map((call) => toPlace(call.from, call.line)),
      };
    });
}

export async function drawImpact(request: Workspace & PageFrame & { target: string }): Promise<string> {
  const scope = joinRoots(request);
  const found = await answer(
    await library.read(scope.areas),
    { ask: 'impact', target: request.target },
    scope.readings,
  );
  return renderImpactPage(found, scope.root, request);
}

/** A section of the drift report: the picture of what some files reach, or '' if nothing depends on them. */
export async function drawChanges(request: Workspace & Changes): Promise<string> {
  const { area, paths } = request;
  if (paths.length === 0) return '';
  const scope = joinRoots(request);
  const atlas = await library.read(scope.areas);
  const changed = paths.flatMap(
    (file) => itemsIn(scope, atlas, path.join(area.dir, file)).find(({ role }) => role === 'file') ?? [],
  );
  const reach = impact(atlas, changed, REPORT_HOPS);
  return reach.dependants.length > 0
    ? html`<h2>What the changes reach</h2>
        ${renderPicture(reach, scope.root)}`.source
    : '';
}

function itemsIn({ root }: RootedScope, atlas: Atlas, file: string): readonly Item[] {
  return atlas.inFile(pathKey(relativeWithin(root, file) ?? ''));
}

function toCard({ root }: RootedScope, item: Item): Card {
  const { name, role, summary, trust, file, lines } = item;
  const absolute = path.join(root, file.fromRoot);
  return {
    name,
    role,
    summary,
    trust,
    file: absolute,
    line: lines?.[0] ?? 1,
    label: formatPlace(item),
    layer: file.layer,
    target: role === 'file' ? absolute : `${absolute}:${name}`,
    areaDir: path.resolve(root, file.area),
    path: file.path,
  };
}

/** A window may show several repositories. Their areas are then named from the folder that holds them all. */
function joinRoots({ areas }: Workspace): RootedScope {
  let root = areas[0]?.root;
  if (root === undefined) throw new UserError('There is no graph in this workspace to ask.');
  for (const area of areas) {
    while (relativeWithin(root, area.root) === undefined && root !== path.dirname(root))
      root = path.dirname(root);
  }
  const top = root;
  return {
    root: top,
    areas: areas.flatMap((area) => {
      const name = relativeWithin(top, area.dir);
      return name === undefined ? [] : [{ ...area, root: top, name: name || '.' }];
    }),
    readings: (typed) => resolveReadings(top, top, typed),
  };
}
