import { type Area, GRAPH_FILE, isInDataFolder, SCAN_FILE, STORE_FILE } from '../area/area';
import { readOptionalObject } from '../area/data-files';
import { filesInScope } from '../area/scope/listing';
import { type PluginVersion, readPluginVersion } from '../area/plugin';
import { WorkTree } from '../area/tree/work-tree';
import { MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import { outlineFile } from '../facts/outline/outliner';
import { recorderFor } from '../facts/outline/recorders';
import { compareSignatures, signaturesOf } from '../facts/outline/signatures';
import { contentHash, pluginHash } from '../graph/content-hash';
import type { Signatures } from '../graph/signatures';
import { recordedSignatures, Store } from '../graph/store';
import { estimateCost, estimateRebuild, withOverview } from '../report/cost';
import type { AreaReport, Cost } from '../report/types';
import { decodeText } from '../system/encoding';
import { isObject, type JsonObject, objectsOf, textOf } from '../system/json';
import { cleanPath, pathKey } from '../system/paths';
import { count, groupDigits } from '../system/text';
import {
  type CommitRange,
  findOldMisses,
  listMisses,
  type Miss,
  OUT_OF_RANGE,
  readCommitRange,
  readDirtRefusal,
} from './plugin-misses';

/** What the plugin's incremental run will do with an area as it is. */
export interface PluginForecast {
  /** Undefined if it is not known. Then the misses are those of 2.9.4, and the higher cost counts. */
  readonly version: PluginVersion | undefined;
  readonly cost: Cost;
  readonly misses: readonly Miss[];
  /** Why 2.9.7 will not start. */
  readonly refusal?: string | undefined;
  /** Why 2.9.7 will analyse every file again. */
  readonly rebuild?: string | undefined;
}

type Run = Omit<PluginForecast, 'version'>;

// The limits of the plugin's classifier, in files that are new, gone or changed in structure.
const REBUILD_ABOVE = 30;
const OVERVIEW_ABOVE = 10;

export async function forecastPluginRun(
  report: AreaReport,
  version = readPluginVersion(),
): Promise<PluginForecast> {
  const range = await readCommitRange(report);
  const old = forecastOldRun(report, range);
  if (version === '2.9.4') return { version, ...old };
  const run =
    typeof range === 'string' ? { ...old, misses: [], refusal: range } : await forecastNewRun(report, range);
  if (version) return { version, ...run };
  const cost = run.cost.inputTokens > old.cost.inputTokens ? run.cost : old.cost;
  return { version, ...run, misses: old.misses, cost };
}

/** 2.9.4 pays for cosmetic edits too, and for files that a sync would settle. */
function forecastOldRun(report: AreaReport, range: CommitRange | string): Run {
  const { area, changes, update } = report;
  const misses = findOldMisses(report, range);
  const missed = new Set(misses.map(({ path }) => path));
  const files = changes.flatMap(({ kind, path }) => (kind === 'deleted' || missed.has(path) ? [] : path));
  const cost = estimateCost(area, files);
  return { misses, cost: cost.files > update.cost.files ? cost : update.cost };
}

/** Follows 2.9.7's `prepare-incremental.mjs`. If it refuses, the cost is that of its run after a commit. */
async function forecastNewRun({ area, changes }: AreaReport, range: CommitRange): Promise<Run> {
  const graph = readOptionalObject(area, GRAPH_FILE);
  const store = new Store(readOptionalObject(area, STORE_FILE));
  const known = listKnownFiles(readOptionalObject(area, SCAN_FILE), graph, store);
  const inScope = await filesInScope(area);
  const isTouched = (file: string): boolean => range.hasChanged(file) || range.uncommitted.has(file);
  const analysed = new Set<string>();
  for (const file of inScope) {
    if (!known.has(pathKey(file)) || (isTouched(file) && (await looksStructural(area, file, store))))
      analysed.add(file);
  }

  const refusal = readDirtRefusal(area, range) ?? findCommitRefusal(graph, range);
  const gone = known.size - inScope.filter((file) => known.has(pathKey(file))).length;
  const structural = analysed.size + gone;
  const rebuild = findRebuildReason(structural, known.size);
  if (rebuild) return { refusal, rebuild, misses: [], cost: await estimateRebuild(area) };
  const misses = listMisses(refusal ? [] : changes, ({ path, kind, level }) => {
    if (kind === 'deleted' || analysed.has(path)) return undefined;
    if (!isTouched(path)) return OUT_OF_RANGE;
    return level === 'STRUCTURAL' ? 'it takes the edit for cosmetic' : undefined;
  });
  const cost = estimateCost(area, [...analysed]);
  return { refusal, misses, cost: structural > OVERVIEW_ABOVE ? withOverview(cost, inScope.length) : cost };
}

/** Any other file is new to the plugin, whether or not a commit added it. */
function listKnownFiles(scan: JsonObject, graph: JsonObject, store: Store): Set<string> {
  const written = [
    ...objectsOf(scan.files).map(({ path }) => path),
    ...objectsOf(graph.nodes).map(({ filePath }) => filePath),
    ...store.entries.keys(),
  ];
  const files = written.flatMap((path) => cleanPath(textOf(path)) ?? []);
  return new Set(files.filter((file) => !isInDataFolder(file)).map(pathKey));
}

function findCommitRefusal({ project }: JsonObject, { base }: CommitRange): string | undefined {
  const commit = isObject(project) ? textOf(project.gitCommitHash) : '';
  return commit && commit !== base ? "the graph's commit is not that of meta.json" : undefined;
}

function findRebuildReason(structural: number, files: number): string | undefined {
  const changed = `it counts ${count(structural, 'file')} as new, gone or changed in structure`;
  if (structural > REBUILD_ABOVE) return `${changed}, more than ${REBUILD_ABOVE}`;
  return files > 0 && structural > files / 2
    ? `${changed}, more than half of ${groupDigits(files)}`
    : undefined;
}

/** The plugin compares a file with its fingerprint, and takes any edit of what is not code for structural. */
async function looksStructural(area: Area, file: string, store: Store): Promise<boolean> {
  const entry = store.get(file);
  const bytes = new WorkTree(area.dir).read(file, MAX_OUTLINE_BYTES);
  if (!entry || !bytes) return true;
  if (pluginHash(contentHash(bytes)) === pluginHash(entry.hash ?? '')) return false;
  const recorded = recordedSignatures(entry);
  const result = recorded && (await outlineFile(file, decodeText(bytes)));
  if (!result || !('outline' in result) || !recorderFor(result.outline.language)) return true;
  // It knows of no routes, and minds no parse error.
  const seen = { ...result.outline, definitions: [], unparsed: [] };
  return isEmpty(recorded) ? !isEmpty(signaturesOf(seen)) : compareSignatures(recorded, seen).length > 0;
}

function isEmpty({ functions, classes, imports, exports }: Signatures): boolean {
  return [functions, classes, imports, exports].every(({ length }) => length === 0);
}

/** The refusal and the rebuild, as sentences. */
export function describeForecast({ version, refusal, rebuild }: PluginForecast): string[] {
  const plugin = version ? 'The plugin' : 'From version 2.9.7 the plugin';
  return [
    ...(refusal ? [`${plugin} will refuse to start: ${refusal}.`] : []),
    ...(rebuild ? [`${plugin} will ${refusal ? 'then ' : ''}rebuild the whole graph: ${rebuild}.`] : []),
  ];
}
