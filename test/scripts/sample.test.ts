import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Repo } from '../support/repo';
import { createSample } from '../../scripts/sample.mjs';

test('the sample shows each kind of drift, whatever the user’s git settings', () => {
  const home = new Repo(process.env.HOME).write({
    '.gitconfig': '[user]\nuseConfigOnly = true\n[commit]\ngpgSign = true\n[core]\nhooksPath = ~/hooks\n',
    '.config/git/ignore': 'README.md\n',
    'hooks/pre-commit': '#!/bin/sh\nexit 1\n',
  });
  fs.chmodSync(home.path('hooks/pre-commit'), 0o755);

  const sample = new Repo(createSample());

  fs.rmSync(path.join(home.root, '.config'), { recursive: true });
  expect(sample.git('status', '--porcelain')).toBe('');
  expect(sample.checkAll()).toMatchObject([
    {
      area: 'backend/bun',
      changes: [
        { path: 'src/billing/fare.ts', level: 'STRUCTURAL' },
        { path: 'src/billing/passes.ts', kind: 'added' },
        { path: 'src/billing/receipt.ts', level: 'STRUCTURAL' },
        { path: 'src/rides/ride.ts', level: 'COSMETIC' },
      ],
      update: { action: 'PARTIAL_UPDATE' },
    },
    {
      area: 'backend/go',
      changes: [
        { path: 'internal/station/station.go', level: 'COSMETIC' },
        { path: 'internal/store/mem.go', kind: 'deleted' },
        { path: 'internal/store/memory.go', renamedFrom: 'internal/store/mem.go' },
      ],
    },
    { area: 'mobile/flutter', state: 'fresh', degraded: false },
  ]);
  sample.cli(['sync', 'backend/go']);
  expect(sample.check('backend/go').state).toBe('fresh');
});
