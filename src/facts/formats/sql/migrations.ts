import type { Range } from '../../outline/code';

/** The words of the comments with which goose, dbmate, sql-migrate, Play, MyBatis and tern divide a migration. */
const MARKER =
  /^(?:(?:goose|migrate|migration) )?(?:(ups?)|downs?|undo|create above drop below)(?: migration| notransaction| transaction \w+)?$/;

/** Returns what tells whether an offset is in the part of a migration that undoes it. */
export function indexDownParts(text: string, comments: readonly Range[]): (offset: number) => boolean {
  const isDown = new Uint8Array(text.length);
  let end = text.length;
  for (const comment of comments.toReversed()) {
    const words = text
      .slice(comment.start, comment.end)
      .toLowerCase()
      .match(/[\p{L}\d]+/gu);
    const marker = MARKER.exec(words?.join(' ') ?? '');
    if (!marker) continue;
    if (!marker[1]) isDown.fill(1, comment.start, end);
    end = comment.start;
  }
  return (offset) => isDown[offset] === 1;
}
