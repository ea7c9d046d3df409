import type { Area } from '../../area/area';
import { checkAreas } from '../../drift/check';
import type { AreaDrift } from '../../drift/types';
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
    return {
      title: `Area ${code(drift.area.name)}`,
      rows: [
        describeSaved(drift, voice),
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

function describeSaved(drift: AreaDrift, { code }: Voice): string {
  if (drift.state === 'unbuilt') return 'There is no saved graph yet';
  if (drift.state === 'unknown') return 'The saved graph could not be checked';
  if (drift.state === 'fresh')
    return drift.degraded
      ? 'The saved graph could not be checked in full'
      : `The saved graph is ${describeDrift(drift)}`;
  const changed = drift.changes.map(({ path }) => code(path));
  return `The saved graph is stale (${describeDrift(drift)}): ${someOf(changed, 8)}`;
}

function countTrust(items: readonly Item[]): string {
  const [current, outdated, none] = ['current', 'outdated', 'none'].map((trust) =>
    groupDigits(items.filter((item) => item.trust === trust).length),
  );
  return `${current} current, ${outdated} outdated, ${none} missing`;
}
