import { type Area, GRAPH_FILE, STORE_FILE } from '../area/area';
import { parseEdition, readDataFiles, versionId, versionOf } from '../area/data-files';
import { checkArea } from '../drift/check';
import { examineFiles } from '../drift/examine';
import type { AreaDrift } from '../drift/types';
import type { Damage } from '../graph/damage';
import { NO_PART } from '../graph/parts';
import { learnEdition } from '../memory/learn';
import { openMemory, saveMemory } from '../memory/packs';
import { UserError } from '../system/errors';
import { pathKey } from '../system/paths';
import { openDraft } from './draft';
import { saveDraft } from './save';
import { finishOpenSave } from './save-files';

export interface RepairResult {
  /** What was mended; null if there was no damage. */
  readonly repaired: Damage | null;
  /** The data files that were missing or broken, and are back. */
  readonly restored: readonly string[];
  readonly finishedSave: boolean;
  /** The area afterwards. */
  readonly drift: AreaDrift;
}

/** Undoes what someone else did wrong to a graph. It assembles nothing, and so needs no parser. */
export async function repairArea(area: Area, cause = 'repair'): Promise<RepairResult> {
  const finishedSave = await finishOpenSave(area);
  const draft = await openDraft(area, { restore: true });
  const { drift } = await saveDraft(draft, draft.edition, { cause });
  const restored = ([GRAPH_FILE, STORE_FILE] as const).filter(
    (name) => draft.files[name] !== draft.onDisk[name],
  );
  return { repaired: draft.drift.damage, restored, finishedSave, drift };
}

/** Takes the graph as it is, with whatever the last refresh did to it. `drift` is the area afterwards. */
export async function dismissDamage(area: Area): Promise<{ dismissed: Damage | null; drift: AreaDrift }> {
  await finishOpenSave(area);
  const { state, reason, damage } = await checkArea(area, { markers: 'none' });
  if (state === 'unknown') throw new UserError(reason);
  if (damage) {
    const [files, memory] = [readDataFiles(area), openMemory(area)];
    memory.noteVersion(versionId(versionOf(files)));
    const { edition, drift } = await examineFiles(area, files, parseEdition(area, files), memory);
    learnEdition(memory, edition, { origin: 'met' });
    // That a file has no nodes is then what memory knows of it, so a later version is not blamed for that.
    for (const file of drift.uncovered) {
      const hash = edition.store.get(file)?.hash;
      if (hash) memory.learn({ ...NO_PART, path: pathKey(file), hash }, { origin: 'met' });
    }
    saveMemory(area, memory);
  }
  return { dismissed: damage, drift: await checkArea(area, { markers: 'write' }) };
}
