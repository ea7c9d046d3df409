import type { Area } from '../area/area';
import { readGraph } from '../area/data-files';
import { fileOf } from '../graph/model';
import { judgeSummary } from '../graph/tags';
import { groupBy } from '../system/collections';
import { textOf } from '../system/json';
import { compareText } from '../system/text';

/** The files that have outdated summaries, sorted, each with the names of those nodes. */
export function readOutdatedFiles(area: Area): Map<string, string[]> {
  const outdated = readGraph(area)?.nodes.filter((node) => judgeSummary(node) === 'outdated') ?? [];
  const files = [...groupBy(outdated, fileOf)].sort(([a], [b]) => compareText(a, b));
  return new Map(files.map(([file, nodes]) => [file, nodes.map((node) => textOf(node.name))]));
}
