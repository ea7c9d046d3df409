import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLI } from './project.mjs';
import { ScratchRepo } from './scratch-repo.mjs';

const SOURCES = path.join(import.meta.dirname, '..', 'sample');
const AREAS = ['backend/bun', 'backend/go', 'mobile/flutter'];

const PASSES = `export interface Pass {
  freeMinutes: number;
}

const passes = new Map<string, Pass>();

export function grantPass(rider: string, pass: Pass): void {
  passes.set(rider, pass);
}

export function passOf(rider: string): Pass | undefined {
  return passes.get(rider);
}
`;

/**
 * Makes the sample monorepo in an empty folder, with the built CLI, and returns its root. Afterwards
 * backend/bun needs a model, backend/go needs only `sync`, and mobile/flutter is fresh.
 */
export function createSample(
  root = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-')), 'spokes'),
) {
  const repo = new ScratchRepo(root).init();
  fs.cpSync(SOURCES, root, { recursive: true });
  repo.write('.gitignore', '.ua/\n');
  repo.commit('Start the fleet service, the rides service and the app');
  for (const area of AREAS) {
    execFileSync(process.execPath, [CLI, 'build', area, '--no-agent'], {
      cwd: root,
      env: repo.env,
      stdio: 'pipe',
    });
  }
  addCommits(repo);
  return fs.realpathSync.native(root);
}

function addCommits(repo) {
  const edit = (file, before, after) => {
    const text = fs.readFileSync(repo.path(file), 'utf8');
    if (!text.includes(before)) throw new Error(`The sample's ${file} does not hold "${before}".`);
    repo.write(file, text.replace(before, after));
  };

  const [fare, receipt] = ['fare', 'receipt'].map((name) => `backend/bun/src/billing/${name}.ts`);
  repo.write('backend/bun/src/billing/passes.ts', PASSES);
  edit(fare, 'const UNLOCK', "import type { Pass } from './passes';\n\nconst UNLOCK");
  edit(fare, '(minutes: number)', '(minutes: number, pass?: Pass)');
  edit(
    fare,
    '  return',
    '  if (pass) return Math.max(0, minutes - pass.freeMinutes) * CENTS_PER_MINUTE;\n  return',
  );
  edit(receipt, "'./fare';\n", "'./fare';\nimport { passOf } from './passes';\n");
  edit(receipt, 'fareFor(minutes)', 'fareFor(minutes, passOf(ride.rider))');
  repo.commit('Give pass holders free minutes');

  edit('backend/bun/src/rides/ride.ts', 'Math.round', 'Math.ceil');
  repo.commit('Charge for each minute begun');

  const station = 'backend/go/internal/station/station.go';
  edit(
    station,
    'func (s *Station) Dock',
    '// Dock takes a bike back, if there is room.\nfunc (s *Station) Dock',
  );
  edit(station, 's.Bikes == s.Docks', 's.Bikes >= s.Docks');
  repo.commit('Refuse bikes at an overfull station');

  repo.git('mv', 'backend/go/internal/store/mem.go', 'backend/go/internal/store/memory.go');
  repo.commit('Name the in-memory store in full');
}
