import type { Graph } from '../graph/model';
import type { Store } from '../graph/store';
import { UserError } from '../system/errors';
import { type Area, GRAPH_FILE, STORE_FILE } from './area';
import { type DataFiles, parseGraph, parseStore } from './data-files';
import { readSnapshot, type Snapshot } from './snapshots';

/** One version of a data folder, parsed. */
export interface Edition {
  readonly files: DataFiles;
  readonly graph: Graph;
  readonly store: Store | undefined;
}

/** Throws unless there is a graph in the plugin's schema, and any store can be read. */
export function parseEdition(area: Area, files: DataFiles): Edition {
  const { [GRAPH_FILE]: graph, [STORE_FILE]: store } = files;
  if (!graph) throw new UserError(`${area.name} has no graph yet. \`ua-drift build\` makes one.`);
  return { files, graph: parseGraph(area, graph), store: store && parseStore(area, store) };
}

/** Undefined if the snapshot is damaged, or is of a state that was. */
export function editionOf(area: Area, snapshot: Snapshot | undefined): Edition | undefined {
  try {
    return snapshot && parseEdition(area, readSnapshot(area, snapshot));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
