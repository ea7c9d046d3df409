import type { Area } from '../../area/area';
import { checkAreas } from '../../drift/check';
import { describeDrift } from '../../drift/wording';
import { groupBy } from '../../system/collections';
import { count, groupDigits, someOf } from '../../system/text';
import type { Atlas } from '../atlas';
import { findLimits } from '../limits';
import type { Item } from '../model';
import { describeLimit, type Section } from './text';
import type { Voice } from './voice';

/** Each area's state and layers, and how many of its summaries can be trusted. It writes no marker. */
export async function describeStatus(areas: readonly Area[], atlas: Atlas, voice: Voice): Promise<Section[]> {
  const { code, prose, question } = voice;
  const drifts = await checkAreas(areas, { markers: 'none' });
  const sections = drifts.map((drift): Section => {
    const index = atlas.indexes.find(({ area }) => area === drift.area.name);
    const files =
      index?.files.flatMap((file) => index.skim(file).filter(({ role }) => role === 'file')) ?? [];
    const layers = groupBy(files, ({ file }) => file.layer || undefined);
    const changed = drift.changes.map((change) => code(change.path));
    return {
      title: `Area ${code(drift.area.name)}`,
      rows: [
        `The saved graph is ${drift.state === 'stale' ? `stale (${describeDrift(drift)}): ${someOf(changed, 8)}` : describeDrift(drift)}`,
        ...(drift.reason ? [prose(drift.reason)] : []),
        `${count(files.length, 'file')}; summaries of files: ${countTrust(files)}`,
        ...[...layers].map(([name, own]) => `Layer ${code(name)}: ${count(own.length, 'file')}`),
      ],
    };
  });
  const limits = findLimits(atlas, () => true);
  return [
    {
      title: count(areas.length, 'area'),
      rows: [
        `${question('find')}, ${question('show')} and ${question('impact')} read places, signatures, calls and imports from the work tree now, however stale a saved graph is. Only summaries can be outdated, and each says so.`,
        ...limits.map((limit) => describeLimit(limit, voice)),
      ],
    },
    ...sections,
  ];
}

function countTrust(items: readonly Item[]): string {
  const [current, outdated, none] = ['current', 'outdated', 'none'].map((trust) =>
    groupDigits(items.filter((item) => item.trust === trust).length),
  );
  return `${current} current, ${outdated} outdated, ${none} missing`;
}
