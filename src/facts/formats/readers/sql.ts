import type { Outline } from '../../outline/outline';
import { checkDensity } from '../limits';
import { indexDownParts } from '../sql/migrations';
import { blankPsqlText } from '../sql/psql';
import { Schema } from '../sql/schema';
import { describeStatement, splitStatements } from '../sql/statements';
import { parseTokens } from '../sql/tokens';

/**
 * An SQL file's outline is the tables and views that it leaves, with their columns. Any other statement counts
 * as a whole, except that one which reads or writes rows counts by the tables that it names.
 */
export function read(written: string): Partial<Outline> {
  const text = blankPsqlText(written);
  checkDensity(text);
  const { tokens, comments, code } = parseTokens(text);
  const statements = splitStatements(tokens, code);
  const isDown = indexDownParts(text, comments);
  const schema = new Schema(code);
  for (const statement of statements) if (!isDown(statement[0]?.start ?? 0)) schema.run(statement);
  const { definitions, creators } = schema.describe();
  return { definitions, entries: statements.filter((it) => !creators.has(it)).map(describeStatement) };
}
