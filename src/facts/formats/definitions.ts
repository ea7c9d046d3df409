import { createHash } from 'node:crypto';
import { groupBy } from '../../system/collections';
import { Code, type Range } from '../outline/code';
import type { Definition } from '../outline/outline';

/** A text with its comments blanked out, for lines and digests. */
export function createCode(
  text: string,
  comments: readonly Range[] = [],
  literals: readonly Range[] = [],
): Code {
  return new Code(text, { comments, literals, indirect: [], blocks: [] });
}

export function digestText(text: string): string {
  return createHash('sha1').update(text).digest('base64url').slice(0, 11);
}

/** Stands for a string in a part. Parts are printed, and a string may be a secret. */
export function maskString(text: string): string {
  return `'…${digestText(text).slice(0, 4)}'`;
}

/** Makes one definition of those with one type and name, such as a target's rules. It has the lines of the first. */
export function joinNamesakes(definitions: readonly Definition[]): Definition[] {
  return [...groupBy(definitions, ({ type, name }) => `${type} ${name}`).values()].map((group) => ({
    ...group[0],
    parts: [...new Set(group.flatMap(({ parts }) => parts))],
    digest: group.length === 1 ? group[0].digest : digestText(group.map(({ digest }) => digest).join()),
  }));
}
