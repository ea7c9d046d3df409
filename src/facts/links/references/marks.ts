import type { Node, QueryMatch } from 'web-tree-sitter';
import { ENTITY_KINDS, type EntityKind } from './references';

const FORMS = [
  'call',
  'new',
  'member',
  'labelled',
  'same',
  'typed',
  'module',
  'await',
  'index',
  'either',
  'tuple',
  'list',
  'continuation',
] as const;

/** What a query says of one node: its role, the nodes captured along with it, and the properties set. */
export interface Mark<Role = EntityKind | (typeof FORMS)[number]> {
  role: Role;
  patternIndex: number;
  readonly node: Node;
  readonly parts: Partial<Record<string, Node[]>>;
  properties: Readonly<Record<string, string | null>>;
}

const ROLES = new Map<string, Mark['role']>([...ENTITY_KINDS, ...FORMS].map((role) => [role, role]));
const NO_PROPERTIES = {};

/** By the node's id. Matches that mark the same node add up, and the last pattern gives the role. */
export function findMarks(matches: readonly QueryMatch[]): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  for (const { captures, patternIndex, setProperties } of matches) {
    const marked = captures.find(({ name }) => ROLES.has(name));
    const role = marked && ROLES.get(marked.name);
    if (!role) continue;
    const { node } = marked;
    const mark: Mark = marks.get(node.id) ?? {
      role,
      patternIndex,
      node,
      parts: {},
      properties: NO_PROPERTIES,
    };
    marks.set(node.id, mark);
    if (patternIndex > mark.patternIndex) Object.assign(mark, { role, patternIndex });
    if (setProperties) mark.properties = { ...mark.properties, ...setProperties };
    for (const capture of captures)
      if (capture !== marked) (mark.parts[capture.name] ??= []).push(capture.node);
  }
  // A body belongs to what is marked around it, and is no entity of its own.
  for (const { parts } of marks.values()) for (const body of parts.body ?? []) marks.delete(body.id);
  return marks;
}
