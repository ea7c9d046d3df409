import {
  CORE_SCHEMA,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml';
import { checkLimit, LIMITS, parseError } from '../limits';
import { type Data, type Scalar, TreeBuilder } from './tree';

/** Reads each document of a YAML file. It builds on the parser's events, since only those have places. */
export function parseYaml(text: string): Data[] {
  const tree = new TreeBuilder();
  const anchors = new Map<string, Data>();
  /** The anchor of each open list and mapping; '' for none. */
  const open: string[] = [];
  const anchorOf = (event: { anchorStart: number; anchorEnd: number }): string =>
    event.anchorStart < 0 ? '' : text.slice(event.anchorStart, event.anchorEnd);
  const add = (data: Data, anchor: string): void => {
    if (anchor) anchors.set(anchor, data);
    // A list or a mapping as a key is mostly a template's `{{ name }}`.
    const isScalar = typeof data.value !== 'object';
    if (tree.expectsKey)
      tree.key(isScalar ? String(data.value) : text.slice(data.start, data.end), data.start);
    else tree.add(data);
  };
  for (const event of parseOrRefuse(text)) {
    if (event.type === EVENT_ID.SCALAR) {
      const [start, end] = [Math.max(0, event.valueStart), Math.max(0, event.valueEnd)];
      add({ value: resolveScalar(text, event), start, end, count: 1 }, anchorOf(event));
    } else if (event.type === EVENT_ID.ALIAS) {
      // An anchor is known once its value has ended, so that no value can hold itself.
      const data = anchors.get(anchorOf(event));
      if (!data) throw parseError(undefined);
      add({ ...data, start: event.anchorStart, end: event.anchorEnd }, '');
    } else if (event.type === EVENT_ID.POP) {
      const anchor = open.pop();
      if (anchor !== undefined) add(tree.close(), anchor);
    } else if (event.type !== EVENT_ID.DOCUMENT) {
      open.push(anchorOf(event));
      tree.open(event.type === EVENT_ID.SEQUENCE ? 'list' : 'mapping', event.start);
    }
  }
  return tree.documents;
}

function parseOrRefuse(text: string): Event[] {
  try {
    // The parser counts levels of its own, so it gets more than the tree allows.
    return parseEvents(text, { maxDepth: 2 * LIMITS.depth[0] });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) checkLimit('depth', Infinity);
    throw parseError(error.mark && error.mark.line + 1);
  }
}

function resolveScalar(text: string, event: ScalarEvent): Scalar {
  const source = getScalarValue(text, event);
  if (event.style !== SCALAR_STYLE.PLAIN || event.tagStart >= 0) return source;
  const { value } = CORE_SCHEMA.resolveImplicitScalarTag(source);
  return typeof value === 'number' || typeof value === 'boolean' || value === null ? value : source;
}
