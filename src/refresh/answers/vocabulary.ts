import { EDGE_WEIGHTS } from '../../graph/edge-types';
import { textOf } from '../../system/json';

const EDGE_TYPES = synonyms({
  ...Object.fromEntries([...EDGE_WEIGHTS.keys()].map((type) => [type, type.replace(/s$/, '')])),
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
