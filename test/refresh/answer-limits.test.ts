import { expect, it } from 'vitest';
import { parseReply } from '../../src/refresh/orders/orders';

const replyWith = (answer) => parseReply(Buffer.from(JSON.stringify({ nodes: [], ...answer })), 'analyze');

it.each([
  ['nodes', 5000, '5,000'],
  ['edges', 20_000, '20,000'],
])('refuses an answer with more %s than any order asks for', (key, most, shown) => {
  expect(replyWith({ [key]: Array(most).fill({}) })).toHaveProperty('answer');
  expect(replyWith({ [key]: Array(most + 1).fill({}) })).toEqual({
    problem: `the answer's "${key}" list has over ${shown} items`,
  });
});
