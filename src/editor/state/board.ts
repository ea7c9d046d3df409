import path from 'node:path';
import type { Area } from '../../area/area';
import type { AreaDrift, Change } from '../../drift/types';
import { relativeWithin } from '../../system/paths';
import { compareText, printable } from '../../system/text';
import type { Layout } from '../../worker/discovery';
import { isDamaged } from '../../worker/words';
import { type AreaStatus, isSilenced } from './area-status';
import { Signal } from './signal';

export interface DriftedFile {
  readonly status: AreaStatus;
  readonly change: Change;
}

/** The one picture of the workspace that every surface shows. Only the monitor writes to it. */
export class Board {
  private readonly changed = new Signal();
  private readonly rearranged = new Signal();
  private readonly byDir = new Map<string, AreaStatus>();
  private current: Layout = { folders: [], areas: [] };

  readonly onDidChange = this.changed.event;
  readonly onDidChangeLayout = this.rearranged.event;

  get layout(): Layout {
    return this.current;
  }

  /** Those that need attention first. */
  get statuses(): AreaStatus[] {
    return [...this.byDir.values()].sort(
      (a, b) => urgencyOf(a.drift) - urgencyOf(b.drift) || compareText(a.label, b.label),
    );
  }

  get(dir: string): AreaStatus | undefined {
    return this.byDir.get(dir);
  }

  /** An area's name, and its root's where that is needed to tell it from others. */
  labelOf({ root, name }: Area): string {
    const manyRoots = this.current.areas.some((area) => area.root !== root);
    if (name === '.') return this.nameRoot(root);
    return manyRoots ? `${this.nameRoot(root)}/${printable(name)}` : printable(name);
  }

  /** A root's name in the Explorer. Where two are the same, as much of their paths as tells them apart. */
  nameRoot(root: string): string {
    const { folders } = this.current;
    const others = folders.map((folder) => folder.root).filter((other) => other !== root);
    const own = (dir: string): string =>
      (others.length > 0 ? folders.find(({ real }) => real === dir)?.name : undefined) ?? path.basename(dir);
    if (others.every((other) => own(other) !== own(root))) return printable(own(root));
    const tail = (dir: string, length: number): string => dir.split(path.sep).slice(-length).join('/');
    let length = 1;
    while (others.some((other) => tail(other, length) === tail(root, length))) length++;
    return printable(tail(root, length));
  }

  /** The change to a file, by the editor's path for it, in the innermost area that has one. */
  driftOf(file: string): DriftedFile | undefined {
    const real = this.toReal(file);
    const innermostFirst = [...this.byDir].sort(([a], [b]) => b.length - a.length);
    for (const [dir, status] of innermostFirst) {
      const inner = relativeWithin(dir, real);
      const change = inner ? status.drift.changes.find((candidate) => candidate.path === inner) : undefined;
      if (change) return { status, change };
    }
    return undefined;
  }

  /** The engine's path for one of the editor's. They differ where a folder was opened through a link. */
  toReal(file: string): string {
    return this.translate(file, 'opened', 'real');
  }

  toOpened(file: string): string {
    return this.translate(file, 'real', 'opened');
  }

  setLayout(layout: Layout): void {
    this.current = layout;
    const kept = layout.areas.flatMap((area) => {
      const status = this.byDir.get(area.dir);
      return status ? [{ ...status, label: this.labelOf(area) }] : [];
    });
    this.byDir.clear();
    this.rearranged.fire();
    this.update(kept);
  }

  update(statuses: readonly AreaStatus[]): void {
    for (const status of statuses) this.byDir.set(status.drift.area.dir, status);
    this.changed.fire();
  }

  private translate(file: string, from: 'opened' | 'real', to: 'opened' | 'real'): string {
    for (const folder of this.current.folders) {
      const inner = folder.opened === folder.real ? undefined : relativeWithin(folder[from], file);
      if (inner !== undefined) return path.join(folder[to], inner);
    }
    return file;
  }
}

function urgencyOf(drift: AreaDrift): number {
  if (isDamaged(drift) || (drift.state === 'stale' && !isSilenced(drift))) return 0;
  if (drift.state === 'unknown') return 1;
  if (drift.state === 'stale') return 2;
  if (drift.degraded) return 3;
  return drift.state === 'fresh' ? 4 : 5;
}
