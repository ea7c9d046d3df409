import path from 'node:path';
import { readStats } from '../system/files';
import { type JsonObject, textOf } from '../system/json';
import type { Area } from './area';

// The plugin saves a wiki's graph under the name of a code graph. We check it, and never change it.

const ARTICLES_FOLDER = 'wiki';
const SOURCES_FOLDER = 'raw/';
/** Files at a wiki's top that the plugin makes no article of. */
const HOUSEKEEPING = /^(index|log|claude|agents|soul)\.md$/i;

export interface Wiki {
  /** What stands before an article's `filePath` to make it a path from the area: `wiki/` or ''. */
  readonly prefix: string;
}

/** Undefined for a graph of code. */
export function readWiki(area: Area, graph: JsonObject | undefined): Wiki | undefined {
  if (graph?.kind !== 'knowledge') return undefined;
  const hasFolder = readStats(path.join(area.dir, ARTICLES_FOLDER))?.isDirectory();
  return { prefix: hasFolder ? `${ARTICLES_FOLDER}/` : '' };
}

/** A node with its `filePath` from the area. That of a source is so already. */
export function withAreaPath<Node extends JsonObject>(node: Node, wiki: Wiki | undefined): Node {
  const file = textOf(node.filePath);
  return wiki && file && node.type !== 'source' ? { ...node, filePath: wiki.prefix + file } : node;
}

/** Whether the plugin would give a new file a node. */
export function belongsToWiki(file: string, { prefix }: Wiki): boolean {
  if (file.startsWith(SOURCES_FOLDER)) return !path.posix.basename(file).startsWith('.');
  return file.startsWith(prefix) && file.endsWith('.md') && !HOUSEKEEPING.test(file.slice(prefix.length));
}
