// The four tools as an agent is told of them. package.json repeats this for the editor, and a test compares them.

export type ToolName = 'graph_status' | 'graph_find' | 'graph_show' | 'graph_impact';

type Parameter =
  | { readonly type: 'string'; readonly description: string }
  | { readonly type: 'integer'; readonly minimum: number; readonly description: string };

export interface Tool {
  readonly name: ToolName;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: {
    readonly type: 'object';
    readonly properties: Readonly<Record<string, Parameter>>;
    readonly required?: string[];
  };
}

const page: Parameter = { type: 'integer', minimum: 1, description: 'Which page of a long answer.' };

const target: Parameter = {
  type: 'string',
  description: 'A name (connect, Pool.acquire, GET /orders), a file path, path:line, path:name or a node id.',
};

export const TOOLS: readonly Tool[] = [
  {
    name: 'graph_status',
    title: 'Graph status',
    description:
      "Lists this repository's areas (folders with a knowledge graph) and their layers, and says how far each graph is behind the code. Use it for a first overview. The other graph tools read the code as it is now, however stale a graph is.",
    inputSchema: { type: 'object', properties: { page } },
  },
  {
    name: 'graph_find',
    title: 'Find in graph',
    description:
      'Finds functions, classes, files and endpoints by name, path or what they do, best first, each with its place and summary. It forgives typos. Use it before a text search when you do not know the exact name.',
    inputSchema: {
      type: 'object',
      properties: { query: { type: 'string', description: 'A name, or a few words.' }, page },
      required: ['query'],
    },
  },
  {
    name: 'graph_show',
    title: 'Show from graph',
    description:
      'Shows a function, class, file or endpoint: its place, signature, summary, callers, callees, base types, members, routes and tests. Use it to ask who calls something. Facts include edits saved a moment ago, and a summary is marked if its code has changed since.',
    inputSchema: { type: 'object', properties: { target, page }, required: ['target'] },
  },
  {
    name: 'graph_impact',
    title: 'Impact from graph',
    description:
      'Lists all that depends on a function, class or file, across areas and nearest first, with the chain that leads there, the endpoints reached and the tests to run. Use it before changing or removing something.',
    inputSchema: {
      type: 'object',
      properties: {
        target,
        hops: {
          type: 'integer',
          minimum: 1,
          description: 'How far to follow dependants. Default: all the way.',
        },
        page,
      },
      required: ['target'],
    },
  },
];
