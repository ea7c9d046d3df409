import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findAnswer, findExcess } from '../../src/refresh/answers/answer';

it('refuses an answer with more nodes than any order asks for', () => {
  expect(findExcess({ nodes: Array(5000).fill({}), edges: [] })).toBeUndefined();
  expect(findExcess({ nodes: Array(5001).fill({}) })).toBe(`the answer's "nodes" list has over 5,000 items`);
});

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
