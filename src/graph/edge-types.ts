import type { Edge } from './model';

/** The edge types of a code graph, each with the weight that it has unless a model gives another. */
export const EDGE_WEIGHTS: ReadonlyMap<string, number> = new Map(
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

/** The types that only the program writes. A model is not asked for them. */
export const STRUCTURAL_TYPES: readonly unknown[] = ['imports', 'contains', 'exports'];

/** The types that the program finds in the languages that it links, and that a model may know more of. */
export const LINK_TYPES: readonly unknown[] = ['calls', 'inherits', 'implements'];

export function newEdge(source: string, target: string, type: string): Edge {
  return { source, target, type, direction: 'forward', weight: EDGE_WEIGHTS.get(type) ?? 0.5 };
}

/** An edge that the program found. It says so, since it stays only for as long as the program finds it. */
export function newFact(source: string, target: string, type: string): Edge {
  return { ...newEdge(source, target, type), fact: true };
}

/** Whether an edge took a model to find, so that it cannot be had again for free. */
export function isJudgement(edge: Edge): boolean {
  return edge.fact !== true && !STRUCTURAL_TYPES.includes(edge.type);
}
