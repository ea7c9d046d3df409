import { count, sentenceList } from '../../system/text';

const WARN_ABOVE = 0.3;

type Mended = 'id' | 'type' | 'complexity word' | 'edge end' | 'edge direction';
type Dropped =
  'duplicate' | 'dangling edge' | 'edge of an unknown type' | 'entry outside its batch' | 'missing node';

const PLURALS: Partial<Record<Mended | Dropped, string>> = {
  'edge of an unknown type': 'edges of unknown types',
  'entry outside its batch': 'entries outside their batch',
};

/**
 * Counts what was wrong in a model's answers. It mends nothing: `NodeIndex` does that for ids, and
 * vocabulary.ts for words.
 */
export class Corrections {
  private readonly mended = new Map<Mended, number>();
  private readonly dropped = new Map<Dropped, number>();
  private ids = 0;

  /** Notes a node's id as the model wrote it, and as it should be. */
  sawId(written: unknown, id: string): void {
    this.ids++;
    if (written !== id) this.mend('id');
  }

  mend(what: Mended): void {
    this.mended.set(what, (this.mended.get(what) ?? 0) + 1);
  }

  drop(what: Dropped): void {
    this.dropped.set(what, (this.dropped.get(what) ?? 0) + 1);
  }

  /** In sentences; none if the answers were clean. */
  describe(): string[] {
    const sentence = (verb: string, tally: ReadonlyMap<Mended | Dropped, number>): string[] => {
      const items = [...tally].map(([what, amount]) => count(amount, what, PLURALS[what]));
      return items.length > 0 ? [`${verb} ${sentenceList(items)}.`] : [];
    };
    const share = (this.mended.get('id') ?? 0) / this.ids;
    const warning = `Warning: ${Math.round(share * 100)}% of the ids needed mending. This model follows the orders loosely, so read some of its summaries.`;
    return [
      ...sentence('Mended', this.mended),
      ...sentence('Dropped', this.dropped),
      ...(share > WARN_ABOVE ? [warning] : []),
    ];
  }
}
