import { type Area, cacheOf, rootPath } from '../../area/area';
import { readGraph } from '../../area/data-files';
import { readWiki, withAreaPath } from '../../area/wiki';
import { checkArea } from '../../drift/check';
import type { AreaDrift } from '../../drift/types';
import { Imports, isCode, listImports } from '../../facts/imports/import-map';
import { type Scan, scanArea } from '../../facts/scan';
import type { Source } from '../../facts/source';
import { emptyGraph, fileOf, type Graph, membersOf, nodesByFile, titleOf } from '../../graph/model';
import { markOutdated } from '../../graph/tags';
import { groupBy } from '../../system/collections';
import { messageOf } from '../../system/errors';
import { pathKey } from '../../system/paths';
import { someOf } from '../../system/text';
import { collectGarbageEarly } from '../../system/v8-tuning';
import { assembleNow } from '../../update/live';
import {
  type AreaIndex,
  type Dependency,
  findUser,
  type IndexedFile,
  type LooseCall,
  newDependency,
} from '../model';
import { findGraphDependencies } from './edges';
import { describeFile, describeNode, FileItems } from './items';
import { type Linking, relink } from './relink';

/** Joins an area's summaries with the facts of its work tree. */
export async function indexArea(area: Area): Promise<AreaIndex> {
  collectGarbageEarly();
  const { graph, scan, drift, problems } = await readSummaries(area);
  const drifted = listDrifted(drift);
  const slot = cacheOf(area).slot<Linking>('references');
  const earlier = slot.read('');
  const code = scan.files.all.filter(({ path }) => isCode(path));
  const linking = await scan.compute(() => relink(area, scan.files, earlier), code);
  slot.write('', linking);

  const references = [...linking.files.values()].flatMap((linked) => linked.references);
  const called = groupBy(references, ({ path }) => path);
  const nodes = nodesByFile(graph);
  const layers = findLayers(graph);
  const files = new Map(
    scan.files.all.map((source) => {
      const key = pathKey(source.path);
      const file = describeFile(area, source, layers.get(key) ?? '', drifted.has(key));
      const names = new Set(called.get(source.path)?.map(({ name }) => name));
      return [source.path, new FileItems(file, source, nodes.get(key) ?? [], names)];
    }),
  );
  const { dependencies, loose } = placeReferences(linking, files);

  const nowhere: IndexedFile = {
    area: area.name,
    path: '',
    fromRoot: area.name,
    language: '',
    layer: '',
    isTest: false,
    drifted: false,
    blindSpot: undefined,
  };
  const concepts = graph.nodes.filter((node) => !fileOf(node)).map((node) => describeNode(node, nowhere));
  const byNode = new Map([
    ...[...files.values()].flatMap((own) => [...own.byNode]),
    ...concepts.map((item) => [item.id, item] as const),
  ]);
  const unreadable = scan.files.all.flatMap(({ path, hash }) => (hash ? [] : [rootPath(area, path)]));
  return {
    area: area.name,
    items: [...[...files.values()].flatMap((own) => own.all), ...concepts],
    dependencies: [...dependencies, ...findGraphDependencies(graph, byNode, dependencies, scan.files)],
    looseCalls: loose,
    openImports: listOpenImports(code, new Imports(area, scan.files)),
    problems: [...problems, ...(unreadable.length > 0 ? [`${someOf(unreadable)} could not be read.`] : [])],
  };
}

interface Reading {
  readonly graph: Graph;
  readonly scan: Scan;
  readonly drift: AreaDrift;
  readonly problems: readonly string[];
}

/** Where no graph can be assembled, the facts are still there. */
async function readSummaries(area: Area): Promise<Reading> {
  try {
    return { ...(await assembleNow(area)), problems: [] };
  } catch (error) {
    const drift = await checkArea(area, { markers: 'none' });
    const scan = await scanArea(area);
    if (drift.isWiki) return { graph: readWikiGraph(area, listDrifted(drift)), scan, drift, problems: [] };
    return {
      graph: emptyGraph(),
      scan,
      drift,
      problems: [`Its summaries and layers are missing. ${messageOf(error)}`],
    };
  }
}

/** Only the plugin assembles a wiki's graph, so it is taken as saved. */
function readWikiGraph(area: Area, drifted: ReadonlySet<string>): Graph {
  const saved = readGraph(area) ?? emptyGraph();
  const wiki = readWiki(area, saved);
  const nodes = saved.nodes
    .map((node) => withAreaPath(node, wiki))
    .map((node) => (drifted.has(fileOf(node) ?? '') ? markOutdated(node, undefined) : node));
  return { ...saved, nodes };
}

function listDrifted({ changes }: AreaDrift): Set<string> {
  return new Set(changes.map(({ path }) => pathKey(path)));
}

function listOpenImports(code: readonly Source[], resolver: Imports): NonNullable<AreaIndex['openImports']> {
  return code.flatMap((source) => {
    const imports = listImports(source).filter((imported) => resolver.resolve(imported, source).length === 0);
    return imports.length > 0
      ? [{ path: source.path, language: source.outline?.language ?? '', imports }]
      : [];
  });
}

/** Each file's layer, by its `pathKey`. */
function findLayers(graph: Graph): Map<string | undefined, string> {
  const files = new Map(graph.nodes.map((node) => [node.id, fileOf(node)]));
  return new Map(
    (graph.layers ?? []).flatMap((layer) =>
      membersOf(layer).map((id) => [files.get(id), titleOf(layer)] as const),
    ),
  );
}

/** Ties references to items. They are declarations, not nodes: a short function has no node, yet calls and is called. */
function placeReferences(
  linking: Linking,
  files: ReadonlyMap<string, FileItems>,
): { dependencies: Dependency[]; loose: Map<string, LooseCall[]> } {
  const dependencies: Dependency[] = [];
  const loose: (LooseCall & { name: string })[] = [];
  const words = new Set([...files.values()].flatMap(({ all }) => all.map(({ word }) => word)));
  for (const [file, own] of files) {
    const endpoints = own.all.filter(({ role }) => role === 'endpoint');
    for (const { from: holder, line, relation, path, name } of linking.files.get(file)?.references ?? []) {
      const from = findUser(endpoints, own.around(holder), line);
      const to = path === undefined ? undefined : files.get(path)?.around(name);
      if (to) dependencies.push(newDependency(from, to, relation, line));
      else if (words.has(name)) loose.push({ from, line, name });
    }
  }
  return { dependencies, loose: groupBy(loose, ({ name }) => name) };
}
