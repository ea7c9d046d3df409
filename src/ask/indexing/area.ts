import { createHash } from 'node:crypto';
import { type Area, rootPath } from '../../area/area';
import { readGraph } from '../../area/data-files';
import { readWiki, withAreaPath } from '../../area/wiki';
import { checkArea } from '../../drift/check';
import type { AreaDrift } from '../../drift/types';
import { Imports } from '../../facts/imports/imports';
import { type Scan, scanArea } from '../../facts/scan';
import { emptyGraph, fileOf, type Graph } from '../../graph/model';
import { findLayers, NO_FILE, type PackedGraph, packGraph, unpackPart } from '../../graph/packed';
import { markOutdated } from '../../graph/tags';
import { messageOf } from '../../system/errors';
import { pathKey } from '../../system/paths';
import { someOf } from '../../system/text';
import { collectGarbageEarly } from '../../system/runtime/v8-tuning';
import { assembleNow } from '../../update/live';
import type { Entries, StoredEntry } from '../entries';
import { stampConfigsAbove } from '../keys';
import { describeConcepts, describeEntry } from './entry';
import { describeFile } from './items';
import { ReferenceFinder } from './references';
import { findReached, inBatches } from './relink';

/** Joins an area's summaries with the facts of its work tree. An earlier entry stays unless an edit reaches it. */
export async function indexArea(area: Area, earlier: Entries | undefined): Promise<Entries> {
  collectGarbageEarly();
  const { graph, scan, drift, problems } = await readSummaries(area);
  const [drifted, layers, configs] = [listDrifted(drift), findLayers(graph), stampConfigsAbove(area)];
  const identifyPart = (file: string): string =>
    createHash('sha1')
      .update([drifted.has(file), layers.get(file), ''].join('\0'))
      .update(graph.parts.get(file) ?? '')
      .digest('base64');

  const { reached, wiring } = await findReached(scan, earlier, configs);
  const paths = scan.files.all.map(({ path }) => path);
  const due = paths.filter(
    (path) => reached.has(path) || earlier?.files.get(pathKey(path))?.part !== identifyPart(pathKey(path)),
  );
  const made = await inBatches(scan, due, (sources, { files }) => {
    const imports = new Imports(area, files);
    const linking = { imports, finder: new ReferenceFinder(files, imports) };
    return sources.map((source): [string, StoredEntry] => {
      const { path } = source;
      const key = pathKey(path);
      const file = describeFile(area, source, layers.get(key) ?? '', drifted.has(key));
      const { packageName = '', targets = '' } = wiring.get(path) ?? earlier?.files.get(key) ?? {};
      const basis = { hash: source.hash, part: identifyPart(key), packageName, targets };
      return [path, describeEntry(file, source, unpackPart(graph, key), linking, basis)];
    });
  });

  const news = new Map(made);
  const files = new Map([[NO_FILE, describeConcepts(area, unpackPart(graph, NO_FILE))]]);
  const unreadable: string[] = [];
  for (const path of paths) {
    const entry = news.get(path) ?? earlier?.files.get(pathKey(path));
    if (entry) files.set(pathKey(path), entry);
    if (!entry?.hash) unreadable.push(rootPath(area, path));
  }
  return {
    files,
    configs,
    problems: [...problems, ...(unreadable.length > 0 ? [`${someOf(unreadable)} could not be read.`] : [])],
  };
}

interface Reading {
  readonly graph: PackedGraph;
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
    if (drift.isWiki)
      return { graph: packGraph(readWikiGraph(area, listDrifted(drift))), scan, drift, problems: [] };
    return {
      graph: packGraph(emptyGraph()),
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
