// Writes data folders the way the plugin does, with none of the product's code.
import fs from 'node:fs';
import path from 'node:path';
import { type Repo, sha256 } from './repo';

export const edge = (source: string, target: string, type: string) => ({
  source,
  target,
  type,
  direction: 'forward',
  weight: 0.7,
});

export const fileId = (file: string) =>
  `${file.endsWith('.json') ? 'config' : file.endsWith('.md') ? 'document' : 'file'}:${file}`;

/** The top-level `function`s of a file, each from its first line to the next `}` at a line's start. */
function functionsOf(text: string) {
  const lines = text.split('\n');
  return lines.flatMap((line, index) => {
    const [, exported, name, params] = /^(export )?function (\w+)\((.*?)\)/.exec(line) ?? [];
    if (!name) return [];
    const last = line.trimEnd().endsWith('}')
      ? index
      : lines.findIndex((end, at) => at > index && end.startsWith('}'));
    return [
      {
        name,
        exported: Boolean(exported),
        params: params.match(/\w+(?=:|,|$)(?<!: \w+)/g) ?? [],
        range: [index + 1, last + 1],
      },
    ];
  });
}

export function entryFor(file: string, text: string) {
  const functions = functionsOf(text);
  return {
    filePath: file,
    contentHash: sha256(text),
    functions: functions.map(({ range, ...rest }) => ({ ...rest, lineCount: range[1] - range[0] + 1 })),
    classes: [],
    imports: [...text.matchAll(/import \{ (.+) \} from '(.+)'/g)].map(([, names, source]) => ({
      source,
      specifiers: names.split(', '),
    })),
    exports: functions.filter(({ exported }) => exported).map(({ name }) => name),
    totalLines: text.split('\n').length,
    hasStructuralAnalysis: file.endsWith('.ts'),
  };
}

/** What a model makes of one file. Its summaries depend on the text, as a model's would. */
export function analyse(file: string, text: string) {
  const node = (id: string, name: string) => ({
    id,
    type: id.split(':')[0],
    name,
    filePath: file,
    summary: `About ${name} at ${sha256(text).slice(0, 6)}.`,
    tags: ['sample'],
    complexity: 'simple',
  });
  const functions = functionsOf(text).map(({ name, range }) => ({
    ...node(`function:${file}:${name}`, name),
    lineRange: range,
  }));
  const imports = entryFor(file, text).imports.map(({ source }) =>
    path.posix.join(file, '..', `${source}.ts`),
  );
  return {
    nodes: [node(fileId(file), path.posix.basename(file)), ...functions],
    edges: [
      ...functions.map(({ id }) => edge(fileId(file), id, 'contains')),
      ...imports.map((target) => edge(fileId(file), fileId(target), 'imports')),
    ],
  };
}

/** The files of an area that git lists, without dot files. */
export function filesOf(repo: Repo, area: string) {
  const listed = repo.git('-C', area, 'ls-files', '-z', '-co', '--exclude-standard').split('\0');
  return listed
    .filter((file) => file && !/(^|\/)\./.test(file) && fs.existsSync(repo.path(`${area}/${file}`)))
    .sort();
}

/** Gives an area a graph, fingerprints and meta.json for its present files, at HEAD. */
export function buildGraph(
  repo: Repo,
  area = '.',
  { files = filesOf(repo, area), edges = [] as object[], folder = '.ua', commit = repo.head() } = {},
) {
  const texts = files.map((file) => [file, repo.read(`${area}/${file}`)]);
  const parts = texts.map(([file, text]) => analyse(file, text));
  const nodes = parts.flatMap((part) => part.nodes);
  const ids = new Set(nodes.map(({ id }) => id));
  const layerOf = (file: string) => (file.includes('/') ? file.split('/')[0] : 'root');
  const layers = [...new Set(files.map(layerOf))].map((name) => ({
    id: `layer:${name}`,
    name,
    description: `The ${name} layer.`,
    nodeIds: files.filter((file) => layerOf(file) === name).map(fileId),
  }));
  const time = '2026-01-02T03:04:05.000Z';
  const data = `${area}/${folder}`;
  repo.writeJson(`${data}/knowledge-graph.json`, {
    version: '1.0.0',
    project: {
      name: 'sample',
      languages: ['typescript'],
      frameworks: [],
      description: 'A sample.',
      analyzedAt: time,
      gitCommitHash: commit,
    },
    nodes,
    edges: [...parts.flatMap((part) => part.edges).filter(({ target }) => ids.has(target)), ...edges],
    layers,
    tour: layers.map(({ name, nodeIds }, index) => ({
      order: index + 1,
      title: `Visit ${name}`,
      description: 'A step.',
      nodeIds,
    })),
  });
  repo.writeJson(`${data}/fingerprints.json`, {
    version: '1.0.0',
    gitCommitHash: commit,
    generatedAt: time,
    files: Object.fromEntries(texts.map(([file, text]) => [file, entryFor(file, text)])),
  });
  repo.writeJson(`${data}/meta.json`, {
    lastAnalyzedAt: time,
    gitCommitHash: commit,
    version: '1.0.0',
    analyzedFiles: files.length,
  });
  return repo;
}
