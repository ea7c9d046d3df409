import type { Area } from '../area/area';
import { type DataFiles, readDataFiles, tryParseEdition } from '../area/data-files';
import { listSnapshots, tryReadSnapshot } from '../area/snapshots';
import { splitGraph } from '../graph/parts';
import { isUnsummarised } from '../graph/tags';
import { digestWords } from '../memory/analysis';
import { uniqueBy } from '../system/collections';
import { count, groupDigits, someOf } from '../system/text';
import { type UndoPoint, undoPoints } from '../update/undo';

/** A state to go back to. */
export interface UndoEntry extends UndoPoint {
  /** How it differs from the present one. */
  readonly effect: string;
}

/** To tell an entry's effect, its whole graph is read. Older entries go by their time alone. */
const DESCRIBE_FOR_MS = 2000;

/** The states that are not the present one, each once, newest first. */
export function readUndoList(area: Area): UndoEntry[] {
  const snapshots = new Map(listSnapshots(area).map((snapshot) => [snapshot.id, snapshot]));
  const present = summarise(area, readDataFiles(area));
  const giveUpAt = Date.now() + DESCRIBE_FOR_MS;
  const points = undoPoints(area).filter(({ isPresent }) => !isPresent);
  return uniqueBy(points, ({ id }) => snapshots.get(id)?.version).map((point) => {
    const snapshot = snapshots.get(point.id);
    if (point.removesGraph) return { ...point, effect: 'Removes the graph: there was none then.' };
    const then =
      snapshot && Date.now() < giveUpAt ? summarise(area, tryReadSnapshot(area, snapshot)) : undefined;
    return { ...point, effect: then ? describeEffect(then, present?.files) : '' };
  });
}

interface Summary {
  readonly nodes: number;
  readonly summaries: number;
  /** For each file, what identifies its text and its summaries. */
  readonly files: ReadonlyMap<string, string>;
}

function summarise(area: Area, data: DataFiles): Summary | undefined {
  const edition = tryParseEdition(area, data);
  if (!edition) return undefined;
  const { graph, store } = edition;
  const files = [...splitGraph(graph)].map(
    ([file, part]) => [file, `${store.get(file)?.hash ?? ''} ${digestWords(part)}`] as const,
  );
  const summaries = graph.nodes.filter((node) => !isUnsummarised(node)).length;
  return { nodes: graph.nodes.length, summaries, files: new Map(files) };
}

function describeEffect({ nodes, summaries, files }: Summary, now: Summary['files'] = new Map()): string {
  const others = [...new Set([...files.keys(), ...now.keys()])].filter(
    (file) => file && files.get(file) !== now.get(file),
  );
  const size = `${count(nodes, 'node')}, ${groupDigits(summaries)} with a summary.`;
  return others.length > 0 ? `Brings back its view of ${someOf(others.sort(), 2)}. ${size}` : size;
}
