import { answer, type Question } from '../../src/ask/answer';
import { Library, readScope } from '../../src/ask/library';
import { answerJson } from '../../src/ask/words/json';
import { buildGraph } from '../support/graph';
import { Repo } from '../support/repo';

export const STORE = `export function erase(id: string) {
  return id.length;
}

export function remove(id: string) {
  return erase(id);
}
`;

export const JOBS = `import { erase } from './store';

export function purge() {
  return erase('all');
}
`;

/** A repository with these files, and a fresh graph in each of the areas. */
export function project(files: Record<string, string>, areas = ['.']) {
  const repo = Repo.with(files);
  for (const area of areas) buildGraph(repo, area);
  return repo;
}

/** Asks in this process, and gives the JSON that the command line would print. */
export function askerOf(repo: Repo) {
  const library = new Library();
  const ask = async (question: Question) => {
    const { areas, readings } = readScope(repo.root);
    const json = answerJson(await answer(await library.read(areas), question, readings));
    return JSON.parse(JSON.stringify(json));
  };
  return {
    ask,
    find: async (query: string) => names((await ask({ ask: 'find', query, limit: 20 })).results),
    show: async (target: string) => (await ask({ ask: 'show', target })).results[0],
    impact: (target: string, hops?: number) => ask({ ask: 'impact', target, hops }),
  };
}

export const names = (items: { name: string }[]) => items.map(({ name }) => name);

/** `erase`, and that many functions which call it. */
export function withCallers(callers: number, perFile = 50) {
  const files: Record<string, string> = { 'store.ts': 'export function erase() {}\n' };
  for (let index = 0; index < callers; index++) {
    const file = `jobs/batch${Math.floor(index / perFile)}.ts`;
    files[file] ??= "import { erase } from '../store';\n";
    files[file] += `export function caller${index}() {\n  erase();\n}\n`;
  }
  return files;
}
