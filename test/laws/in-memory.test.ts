import { test } from 'vitest';
import { checkHistories, parseHistory } from './histories';
import { playInMemory, STEPS_IN_MEMORY } from './in-memory';

test.each([
  ['a file is edited and copied', 'grow 388; copy 870'],
  [
    'a harmful run analyses a text that memory knows',
    'parameter 52; sync --all 509; copy 726; create 678; sync 156; create 218; revert file 862; plugin 765; refresh 815',
  ],
  ['the plugin stamps a function that it never read', 'body 542; plugin 737; sync 41'],
  ['the plugin stamps a comment that has moved the lines', 'comment 8604; plugin 5126; sync 4250'],
  [
    'an outdated summary is rewritten',
    'undeclare 732; sync --all 102; edit by hand 696; switch, without the graph 593',
  ],
])('the laws hold where %s', (_, history) => playInMemory(parseHistory(history)));

test('the laws hold for the pure core', { timeout: 0 }, () =>
  checkHistories(STEPS_IN_MEMORY, { runs: 300, length: 20 }, playInMemory),
);
