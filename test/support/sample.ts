import { buildGraph, edge } from './graph';
import { Repo } from './repo';

export const DB = `export function connect(url: string) {
  return open(url);
}

export function close() {
  return true;
}
`;

export const FILES = {
  'README.md': '# Sample\n\nSome words.\n',
  'package.json': '{\n  "name": "sample",\n  "dependencies": { "left-pad": "^1.0.0" }\n}\n',
  'scripts/seed.ts': "import { connect } from '../src/db';\n\nexport function seed() {\n  connect('x');\n}\n",
  'src/api.ts': "import { connect } from './db';\n\nexport function serve() {\n  connect('y');\n}\n",
  'src/db.ts': DB,
  'src/log.ts': 'export function log(line: string) {\n  console.log(line);\n}\n',
  'src/time.ts': 'export function now() {\n  return Date.now();\n}\n',
  'src/users.ts': 'export function listUsers() {\n  return [];\n}\n',
};

/** The edges that take a model to find. */
export const EDGES = [
  edge('config:package.json', 'file:scripts/seed.ts', 'configures'),
  edge('document:README.md', 'file:src/db.ts', 'documents'),
  edge('function:src/api.ts:serve', 'function:src/db.ts:connect', 'calls'),
  edge('function:src/users.ts:listUsers', 'function:src/db.ts:close', 'calls'),
];

export const GRAPH = '.ua/knowledge-graph.json';
export const STORE = '.ua/fingerprints.json';
export const META = '.ua/meta.json';
export const MARKER = '.ua/STALE.json';
export const SCAN = '.ua/intermediate/scan-result.json';

export function below(area: string, files: Record<string, string> = FILES) {
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [`${area}/${file}`, text]));
}

/** A repository whose root is a fresh area. */
export function freshRepo(extra: Record<string, string | Buffer> = {}) {
  return buildGraph(Repo.with({ ...FILES, ...extra }), '.', { edges: EDGES });
}

/** The bytes of all that a save may change. */
export function savedFiles(repo: Repo) {
  return [GRAPH, STORE, META, SCAN].map((file) => (repo.exists(file) ? repo.read(file) : null));
}
