import type { FileImpact } from '../../report/impact';
import type { AssessedChange } from '../../report/types';
import { messageOf } from '../../system/errors';
import type { Engine } from '../engine/engine';
import { isRestricted } from '../settings';
import type { AreaStatus } from '../state/area-status';

/** A file's impact, or why it is not known. */
type Answer = FileImpact | string | undefined;

/** Looks up the impact of the files that are unfolded. Each look reads a whole graph, so they are remembered. */
export class Impacts {
  private readonly known = new WeakMap<AssessedChange, Promise<Answer>>();

  constructor(private readonly engine: Engine) {}

  async of({ report, levels }: AreaStatus, path: string): Promise<Answer> {
    const change = levels.get(path);
    if (!change) return undefined;
    if (report && !this.known.has(change)) {
      const asked = this.engine.commands.call('impact', {
        report,
        paths: [path],
        restricted: isRestricted(),
      });
      this.known.set(
        change,
        asked.then(({ files, problem }) => problem ?? files.get(path), messageOf),
      );
    }
    return this.known.get(change);
  }
}
