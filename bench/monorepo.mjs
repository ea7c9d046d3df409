import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ScratchRepo } from '../scripts/scratch-repo.mjs';
import { describeModule, modulePath, moduleText } from './module.mjs';

const GROUPS = ['backend', 'frontend', 'mobile', 'packages'];
const LAYERS = 6;
const BUILT_AT = '2026-01-01T00:00:00.000Z';

/** A kept repository is reused only by the code that generated it. */
const GENERATOR = hash(
  'sha1',
  ['module.mjs', 'monorepo.mjs'].map((name) => fs.readFileSync(path.join(import.meta.dirname, name))).join(),
);

const range = (length) => Array.from({ length }, (_, index) => index);

/** A repository whose areas have graphs, and in which `changed` files were edited and committed since. */
export class Monorepo extends ScratchRepo {
  constructor(folder, { areas, files, changed = 20 }) {
    super(path.join(folder, `${areas}-areas-${files}-files-${changed}-changed`));
    // It doubles Node's start-up time, which would flatter every ratio.
    delete this.env.NODE_EXTRA_CA_CERTS;
    this.areas = range(areas).map((index) => `${GROUPS[index % GROUPS.length]}/app-${index}`);
    this.modules = this.areas.flatMap((area, position) =>
      range(Math.ceil((files - position) / areas)).map((index) => ({ area, index })),
    );
    // Evenly spread, with odd and even modules in turn: half of the edits are structural.
    const stride = Math.floor(files / changed);
    this.changed = range(changed).map((turn) => this.modules[turn * stride + (stride % 2 ? 0 : turn % 2)]);
  }

  get isGenerated() {
    const stamp = this.path('.git/generator');
    return fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === GENERATOR;
  }

  generate() {
    fs.rmSync(this.root, { recursive: true, force: true });
    this.init().write('.gitignore', '.ua/\n');
    for (const module of this.modules) this.writeModule(module, 0);
    // This threshold sends the files straight into one pack, as in a clone.
    this.git('-c', 'core.bigFileThreshold=1', 'add', '--all');
    this.commit('Add the areas');
    const commit = this.git('rev-parse', 'HEAD');
    for (const area of this.areas) this.writeDataFolder(area, commit);
    this.commitChanges();
    this.write('.git/generator', GENERATOR);
  }

  /** Edits the changed files once more, and commits them. */
  commitChanges() {
    const revision = Number(this.git('rev-list', '--count', 'HEAD'));
    for (const module of this.changed) this.writeModule(module, revision);
    this.commit(`Revise ${this.changed.length} files`);
  }

  dropCache() {
    fs.rmSync(this.path('.git/ua-drift-cache'), { recursive: true, force: true });
  }

  /** The markers that are there. */
  markers() {
    const files = this.areas.map((area) => this.path(`${area}/.ua/STALE.json`)).filter(fs.existsSync);
    return files.map((file) => JSON.parse(fs.readFileSync(file, 'utf8')));
  }

  /** Writes the old and the new text of each changed file into one folder, and returns it. */
  exportVersions() {
    for (const [position, { area, index }] of this.changed.entries()) {
      this.write(`.git/versions/${position}.old.ts`, moduleText(area, index));
      fs.copyFileSync(
        this.path(`${area}/${modulePath(index)}`),
        this.path(`.git/versions/${position}.new.ts`),
      );
    }
    return this.path('.git/versions');
  }

  writeModule({ area, index }, revision) {
    this.write(`${area}/${modulePath(index)}`, moduleText(area, index, revision));
  }

  writeDataFolder(area, gitCommitHash) {
    const parts = this.modules
      .filter((module) => module.area === area)
      .map(({ index }) => describeModule(index, moduleText(area, index)));
    const layers = range(LAYERS).map((layer) => ({
      id: `layer:${layer}`,
      name: `Layer ${layer}`,
      description: 'A group of related modules.',
      nodeIds: parts.filter((_, index) => index % LAYERS === layer).map(({ id }) => id),
    }));
    const version = '1.0.0';
    const write = (name, value) => this.write(`${area}/.ua/${name}.json`, JSON.stringify(value, null, 2));
    write('knowledge-graph', {
      version,
      project: {
        name: area,
        languages: ['typescript'],
        frameworks: [],
        description: 'A generated area.',
        analyzedAt: BUILT_AT,
        gitCommitHash,
      },
      nodes: parts.flatMap(({ nodes }) => nodes),
      edges: parts.flatMap(({ edges }) => edges),
      layers,
      tour: layers.map(({ name, description, nodeIds }, index) => ({
        order: index + 1,
        title: name,
        description,
        nodeIds: nodeIds.slice(0, 3),
      })),
    });
    const files = Object.fromEntries(parts.map(({ entry }) => [entry.filePath, entry]));
    write('fingerprints', { version, gitCommitHash, generatedAt: BUILT_AT, files });
    write('meta', { lastAnalyzedAt: BUILT_AT, gitCommitHash, version, analyzedFiles: parts.length });
  }
}
