import type { FileImpact } from '../../report/impact';
import type { AssessedChange } from '../../report/types';
import { messageOf } from '../../system/errors';
import type { EngineWorker } from '../engine/engine-worker';
import type { AreaStatus } from '../state/area-status';

/** A file's impact, or why it is not known. */
type Answer = FileImpact | string | undefined;

/** Looks up the impact of the files that are unfolded. A look reads a whole graph, so one serves them all. */
export class Impacts {
  private readonly known = new WeakMap<AssessedChange, Promise<Answer>>();
  /** The drifted files that were asked about, by area. After a check the tree asks again, one by one. */
  private readonly wanted = new Map<string, readonly string[]>();

  constructor(
    private readonly worker: EngineWorker,
    private readonly isRestricted: () => boolean,
  ) {}

  async of({ report, levels }: AreaStatus, path: string): Promise<Answer> {
    const change = levels.get(path);
    if (!change) return undefined;
    if (report && !this.known.has(change)) {
      const { dir } = report.area;
      const wanted = [...new Set([path, ...(this.wanted.get(dir) ?? [])])].flatMap(
        (file) => levels.get(file) ?? [],
      );
      this.wanted.set(
        dir,
        wanted.map((one) => one.path),
      );
      const missing = wanted.filter((one) => !this.known.has(one));
      const paths = missing.map((one) => one.path);
      const asked = this.worker.call('impact', { report, paths, restricted: this.isRestricted() });
      for (const one of missing) {
        this.known.set(
          one,
          asked.then(({ files, problem }) => problem ?? files.get(one.path), messageOf),
        );
      }
    }
    return this.known.get(change);
  }
}
