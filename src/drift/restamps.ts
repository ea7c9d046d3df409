import type { Area } from '../area/area';
import { isCosmeticEdit } from '../facts/nodes/fit';
import { emptyScan } from '../facts/scan';
import type { Restamp } from '../memory/damage';
import { readTexts } from '../memory/texts';

/** Whether the two texts of each file differ only cosmetically; undefined where one is not to be had. */
export async function judgeRestamps(
  area: Area,
  restamps: readonly Restamp[],
): Promise<(boolean | undefined)[]> {
  const wanted = restamps.flatMap(({ path, from, to }) => [from, to].map((hash) => ({ path, hash })));
  const texts = await readTexts(area, wanted);
  const scan = emptyScan(area);
  const pairs = restamps.map(({ path, from, to }) =>
    [texts.get(from), texts.get(to)].flatMap((bytes) => (bytes ? [scan.source(path, bytes)] : [])),
  );
  return scan.compute(
    () => pairs.map(([before, now]) => before && now && isCosmeticEdit(before, now)),
    pairs.flat(),
  );
}
