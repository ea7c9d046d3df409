import type { Atlas } from './atlas';
import { impact, type Reach } from './impact';
import { findDependantLimits, findSearchLimits, type Limit } from './limits';
import type { Item } from './model';
import { type Details, show } from './show';
import { type Miss, type PathReadings, resolveTarget } from './target';

export type Question =
  | { readonly ask: 'find'; readonly query: string; readonly limit: number }
  | { readonly ask: 'show'; readonly target: string }
  | { readonly ask: 'impact'; readonly target: string; readonly hops?: number | undefined };

/** What every surface puts into its own words. */
export type Answer = { readonly limits: readonly Limit[] } & (
  | {
      readonly kind: 'found';
      readonly items: readonly Item[];
      readonly total: number;
      readonly isWhole: boolean;
    }
  | { readonly kind: 'details'; readonly details: Details }
  | { readonly kind: 'reach'; readonly item: Item; readonly reach: Reach }
  | ({ readonly kind: 'miss'; readonly target: string } & Miss)
);

export async function answer(atlas: Atlas, question: Question, readings: PathReadings): Promise<Answer> {
  if (question.ask === 'find') {
    const { items, isWhole } = (await import('./find')).find(atlas, question.query);
    const limits = findSearchLimits(atlas, question.query);
    const name = question.query.trim().toLowerCase();
    const isUnmatchedName =
      !/\s/.test(name) &&
      ![items[0]?.name, items[0]?.word, items[0]?.graphName].some((found) => found?.toLowerCase() === name);
    return {
      kind: 'found',
      items: items.slice(0, question.limit),
      total: items.length,
      isWhole,
      limits:
        name && (isUnmatchedName || items.length === 0)
          ? [...limits, { kind: 'bodies-not-searched' }]
          : limits,
    };
  }
  const { target } = question;
  const resolution = await resolveTarget(atlas, target, readings);
  if (resolution.match !== 'one')
    return { kind: 'miss', target, ...resolution, limits: findSearchLimits(atlas, target) };
  const { item } = resolution;
  if (question.ask === 'show')
    return { kind: 'details', details: show(atlas, item), limits: findDependantLimits(atlas, [item]) };
  const reach = impact(atlas, [item], question.hops);
  const limits = findDependantLimits(
    atlas,
    [item],
    reach.dependants.map((dependant) => dependant.item),
  );
  return { kind: 'reach', item, reach, limits };
}
