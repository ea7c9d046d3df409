import { test } from 'vitest';
import { checkHistories } from './histories';
import { playOnGit, STEPS_ON_GIT } from './on-git';

test.each(['ignored', 'committed'])('the laws hold on git, for a graph that is %s', { timeout: 0 }, (kind) =>
  checkHistories(STEPS_ON_GIT, { runs: 4, length: 20 }, (history) =>
    playOnGit(history, kind === 'committed'),
  ),
);
