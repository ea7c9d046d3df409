// Drives the engine in this process, with a scripted model. That is many times faster than the CLI.
import { areaAt } from '../../src/area/area';
import { finish } from '../../src/refresh/finish';
import { OrderFolder } from '../../src/refresh/orders/orders';
import { nextStep, publish, withoutModel } from '../../src/refresh/pipeline';
import { type Request, startWork } from '../../src/refresh/start';
import { reportOn } from '../../src/report/assess';
import { repairArea } from '../../src/update/repair';
import { syncArea, type SyncOptions } from '../../src/update/sync';
import { undo as undoArea, type UndoOptions } from '../../src/update/undo';
import { Repo, tempFolder } from './repo';
import { GRAPH } from './sample';

export const areaOf = (repo: Repo) => areaAt(repo.root, '.');
export const check = (repo: Repo) => reportOn(areaOf(repo), { markers: 'write' });
export const sync = (repo: Repo, options: SyncOptions = {}) => syncArea(areaOf(repo), options);
export const repair = (repo: Repo) => repairArea(areaOf(repo));
export const undo = (repo: Repo, options: UndoOptions = {}) => undoArea(areaOf(repo), options);

export async function buildFree(repo: Repo) {
  const work = await startWork(areaOf(repo), { full: true });
  await finish(work, withoutModel(work));
  return repo;
}

let answers = 0;

/** A model's answer. Each summary is unique, and ends in the start of the hash of the text that it is about. */
export function answerTo({ task, nodes, files }) {
  const group = { name: 'All', title: 'All', description: 'All of it.', nodeIds: nodes.map(({ id }) => id) };
  const described = nodes.map(({ id, filePath }) => ({
    id,
    summary: `Answer ${++answers} at ${files.get(filePath)?.slice(0, 6)}.`,
    tags: ['scripted'],
    complexity: 'simple',
  }));
  return { analyze: { nodes: described }, layers: { layers: [group] }, tour: { tour: [group] } }[task];
}

/** Builds or refreshes with a model. `meanwhile` happens while it answers its first orders. */
export async function refresh(repo: Repo, request: Request = {}, meanwhile?: () => unknown) {
  const work = await startWork(areaOf(repo), request);
  const orders = [];
  let step = await nextStep(work);
  while ('orders' in step) {
    publish(work, step);
    if (orders.length === 0) await meanwhile?.();
    for (const order of step.orders)
      new OrderFolder(work.area).writeAnswer(order, Buffer.from(JSON.stringify(answerTo(order))));
    orders.push(...step.orders);
    step = await nextStep(work, true);
  }
  const analyses = orders.filter(({ task }) => task === 'analyze');
  const texts: [path: string, hash: string][] = analyses.flatMap(({ files }) => [...files]);
  return {
    report: await finish(work, step),
    orders,
    texts,
    paid: texts.map(([path]) => path).sort(),
    asked: analyses.flatMap(({ nodes }) => nodes.map(({ id }) => id)).sort(),
  };
}

/** A repository with a graph that the scripted model has written. */
export async function paidRepo(files: Record<string, string | Buffer>, { committed = false } = {}) {
  const repo = Repo.with({ ...files, ...(committed && { '.gitignore': '' }) });
  await refresh(repo);
  return repo.commit();
}

export function cloneOf(repo: Repo, ...flags: string[]) {
  const clone = new Repo();
  clone.git('clone', '-q', ...flags, `file://${repo.root}`, '.');
  return clone;
}

export function worktreeOf(repo: Repo, branch = 'task') {
  const worktree = new Repo(`${tempFolder()}/tree`);
  repo.git('worktree', 'add', '-q', '-b', branch, worktree.root);
  return worktree;
}

export const nodeOf = (repo: Repo, id: string) => repo.json(GRAPH).nodes.find((node) => node.id === id);
export const summaryOf = (repo: Repo, file: string) => nodeOf(repo, `file:${file}`)?.summary;

export const edgesOf = (repo: Repo, type: string) =>
  repo
    .json(GRAPH)
    .edges.filter((edge) => edge.type === type)
    .map(({ source, target }) => `${source} > ${target}`.replace(/\b(file|function):/g, ''))
    .sort();

/** A function of this name, which calls the others. */
export const fn = (name: string, ...calls: string[]) =>
  `export function ${name}() {\n${calls.map((callee) => `  ${callee}();\n`).join('')}  return '${name}';\n}\n`;

/** So many files that a change to one or two is a small one. */
export const filler = (amount = 6) =>
  Object.fromEntries(Array.from({ length: amount }, (_, n) => [`lib/f${n}.ts`, fn(`f${n}`)]));
