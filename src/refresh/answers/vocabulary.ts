import type { Edge } from '../../graph/model';
import { textOf } from '../../system/json';

/** The edge types of a code graph, each with the weight that it has unless a model gives another. */
const WEIGHTS = new Map(
  Object.entries({
    contains: 1,
    inherits: 0.9,
    implements: 0.9,
    exports: 0.8,
    calls: 0.8,
    defines_schema: 0.8,
    imports: 0.7,
    deploys: 0.7,
    migrates: 0.7,
    serves: 0.7,
    provisions: 0.7,
    depends_on: 0.6,
    configures: 0.6,
    triggers: 0.6,
    routes: 0.6,
    subscribes: 0.6,
    publishes: 0.6,
    middleware: 0.6,
    reads_from: 0.6,
    writes_to: 0.6,
    transforms: 0.6,
    validates: 0.6,
    documents: 0.5,
    tested_by: 0.5,
    related: 0.5,
    similar_to: 0.5,
  }),
);

const EDGE_TYPES = synonyms({
  ...Object.fromEntries([...WEIGHTS.keys()].map((type) => [type, type.replace(/s$/, '')])),
  calls: 'call invoke invokes',
  inherits: 'inherit extends extend inherits_from',
  depends_on: 'depends dependency uses use requires references',
  related: 'relates_to related_to',
  similar_to: 'similar',
  documents: 'document describes',
  reads_from: 'reads',
  writes_to: 'writes',
  routes: 'routes_to',
  serves: 'exposes',
  defines_schema: 'defines',
});

/** Types that say the same from the other end. */
const REVERSED_EDGE_TYPES = synonyms({
  calls: 'called_by',
  configures: 'configured_by',
  depends_on: 'used_by',
  documents: 'documented_by',
  implements: 'implemented_by',
  tested_by: 'tests test',
});

const NODE_TYPES = synonyms({
  file: '',
  document: 'doc docs',
  config: 'configuration setting',
  function: 'func fn method',
  class: 'interface struct enum trait type',
  table: 'view migration db database',
  endpoint: 'route api rpc query mutation',
  service: 'container deployment',
  pipeline: 'job workflow ci',
  schema: 'message model proto definition',
  resource: 'infra infrastructure',
  step: '',
});

const COMPLEXITY_WORDS = synonyms({
  simple: 'low easy trivial basic small',
  moderate: 'medium intermediate average mid',
  complex: 'high hard difficult complicated large very_high very_complex',
});

export function newEdge(source: string, target: string, type: string): Edge {
  return { source, target, type, direction: 'forward', weight: WEIGHTS.get(type) ?? 0.5 };
}

export function edgeTypeOf(word: unknown): { type: string; reversed: boolean } | undefined {
  const forward = EDGE_TYPES.get(plain(word));
  const type = forward ?? REVERSED_EDGE_TYPES.get(plain(word));
  return type === undefined ? undefined : { type, reversed: forward === undefined };
}

export function nodeTypeOf(word: unknown): string | undefined {
  return NODE_TYPES.get(plain(word));
}

export function complexityOf(word: unknown): string | undefined {
  return COMPLEXITY_WORDS.get(plain(word));
}

function plain(word: unknown): string {
  return textOf(word)
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, '_')
    .toLowerCase();
}

/** Leads from each word, and from its synonyms, to the word. */
function synonyms(table: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(table).flatMap(([word, others]) =>
      [word, ...others.split(' ').filter(Boolean)].map((other): [string, string] => [other, word]),
    ),
  );
}
