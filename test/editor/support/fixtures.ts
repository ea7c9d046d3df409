import { buildGraph } from '../../support/graph';
import { Repo } from '../../support/repo';
import { below, DB, EDGES } from '../../support/sample';

export const STRUCTURAL = DB.replace('url: string', 'url: string, retries: number');
export const COSMETIC = `// Opens the database.\n${DB}`;
export const NEW_FILE = 'export function added() {\n  return 1;\n}\n';

/** A repository with a fresh graph in each of these folders. Git ignores the graphs. */
export function monorepo(areas = ['api', 'web']) {
  const repo = Repo.with(Object.assign({}, ...areas.map((area) => below(area))));
  for (const area of areas) buildGraph(repo, area, { edges: EDGES });
  return repo;
}
