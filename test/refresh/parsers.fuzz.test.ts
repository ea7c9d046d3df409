import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitCommand } from '../../src/refresh/agent-command';
import { findAnswer } from '../../src/refresh/answers/answer';

it('finds an answer with any strings in it, among any prose', () => {
  const prose = fc
    .array(fc.constantFrom('Here:', '```json', '\n', '{}', '{"a": 1}', '}', '[', '"'))
    .map((parts) => parts.join(' '));
  fc.assert(
    fc.property(prose, fc.array(fc.string()), prose, (before, summaries, after) => {
      const answer = { nodes: summaries.map((summary) => ({ summary })) };
      expect(findAnswer(`${before}\n${JSON.stringify(answer)}\n${after}`, 'analyze')).toEqual(answer);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('splits a command into the words that were quoted', () => {
  const word = fc.string().filter((text) => !(text.includes('"') && text.includes("'")));
  const quote = (text) => (text.includes('"') ? `'${text}'` : /^[^\s']+$/.test(text) ? text : `"${text}"`);
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitCommand(words.map(quote).join(' '))).toEqual(words);
    }),
    { seed: 1, numRuns: 300 },
  );
});
