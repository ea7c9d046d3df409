import { WorkTree } from '../area/tree/work-tree';
import type { GraphNode } from '../graph/model';
import { MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import type { OutlineResult } from '../facts/outline/outline';
import { outlineFile } from '../facts/outline/outliner';
import { declarationsOf, isSymbolNode, symbolNameOf } from '../facts/outline/symbols';
import { decodeText } from '../system/encoding';
import { pathKey } from '../system/paths';
import { readOutlineNow } from './judge';
import { readOldTexts } from './old-text';
import type { AreaReport, AssessedChange } from './types';

/** The nodes whose symbol or file no longer exists, by `pathKey`. */
export async function readVanishedNodes(
  report: AreaReport,
  changes: readonly AssessedChange[],
  nodes: ReadonlyMap<string, readonly GraphNode[]>,
  restricted: boolean,
): Promise<Map<string, readonly GraphNode[]>> {
  const tree = new WorkTree(report.area.dir);
  const vanished = new Map<string, readonly GraphNode[]>();
  const undecided = new Map<AssessedChange, GraphNode[]>();
  for (const change of changes) {
    const key = pathKey(change.path);
    const symbols = nodes.get(key)?.filter(isSymbolNode) ?? [];
    if (change.freeFix === 'remove') vanished.set(key, nodes.get(key) ?? []);
    if (change.kind !== 'modified' || change.level === 'COSMETIC' || symbols.length === 0) continue;
    const now = await readOutlineNow(tree, change);
    if ('transient' in now) continue;
    const text = tree.read(change.path, MAX_OUTLINE_BYTES);
    const undeclared = symbols.filter((node) => !isDeclared(node, now));
    const stillNamed = undeclared.filter((node) => text?.includes(symbolNameOf(node)) ?? true);
    vanished.set(
      key,
      undeclared.filter((node) => !stillNamed.includes(node)),
    );
    if (stillNamed.length > 0 && 'outline' in now) undecided.set(change, stillNamed);
  }

  // A model also gives nodes to what no outline lists, such as closures. So a name that still occurs
  // in the file is gone only if the old outline did list it.
  const oldTexts = await readOldTexts(report, [...undecided.keys()], { restricted });
  for (const [{ path }, symbols] of undecided) {
    const oldText = oldTexts.get(path);
    if (!oldText) continue;
    const before = await outlineFile(path, decodeText(oldText));
    const gone = symbols.filter((node) => isDeclared(node, before));
    vanished.set(pathKey(path), [...(vanished.get(pathKey(path)) ?? []), ...gone]);
  }
  return vanished;
}

function isDeclared(node: GraphNode, result: OutlineResult): boolean {
  return 'outline' in result && declarationsOf(node, result.outline).length > 0;
}
