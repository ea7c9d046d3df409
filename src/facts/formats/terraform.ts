import type { Node } from 'web-tree-sitter';
import { type Code, unquote } from '../outline/code';
import type { Definition, Entry, Outline } from '../outline/outline';
import { rangeOf } from '../outline/spans';
import { joinNamesakes } from './definitions';
import { checkLimit } from './limits';
import { withoutVersions } from './versions';

/** The blocks that get a node, and what they are called. */
const KINDS = new Map([
  ['resource', 'resource'],
  ['data', 'data source'],
  ['module', 'module'],
]);

/**
 * A Terraform file's outline is its resources and modules, named by their addresses. Blocks and arguments
 * count as keys do in YAML: their names, strings and expressions, but no number, switch or version.
 */
export function readTerraform(root: Node, code: Code): Partial<Outline> {
  const definitions: Definition[] = [];
  const entries: Entry[] = [];
  let length = 0;
  const add = (node: Node, path: string, within: string, depth: number): void => {
    const { key, members, value } = takeApart(node);
    const name = path ? `${path}.${key}` : key.replace(/^resource\./, '');
    const kind = path || node.type !== 'block' ? undefined : KINDS.get(node.firstChild?.text ?? '');
    const owner = kind ? name : within;
    checkLimit('depth', depth);
    checkLimit('pathLength', name.length);
    checkLimit('expandedLength', (length += name.length));
    if (kind) {
      const range = rangeOf(node);
      definitions.push({
        type: 'resource',
        kind,
        name,
        parts: [],
        lineRange: code.lineRange(range),
        digest: code.digest([range]),
      });
    }
    if (key === 'description' && value) return;
    entries.push({ kind: 'key', name, value: value ? countedValue(name, value, code) : '', owner });
    for (const member of members) add(member, name, owner, depth + 1);
  };
  for (const member of listMembers(root)) add(member, '', '', 1);
  return { definitions: joinNamesakes(definitions), entries };
}

function listMembers(holder: Node): Node[] {
  const body = holder.namedChildren.find(({ type }) => type === 'body') ?? holder;
  return body.namedChildren.filter(({ type }) => /^(block|attribute|object_elem)$/.test(type));
}

/** A block, an argument or an object's element has a key, and either members or a value. */
function takeApart(node: Node): { key: string; members: Node[]; value?: Node | undefined } {
  const children = node.namedChildren.filter(({ type }) => type !== 'comment');
  if (node.type === 'block') {
    const labels = children.filter(({ type }) => type === 'identifier' || type === 'string_lit');
    return { key: labels.map(({ text }) => unquote(text)).join('.'), members: listMembers(node) };
  }
  const [key, value] = [unquote(children[0]?.text ?? ''), children[1]];
  const object = value?.namedChildCount === 1 ? value.firstNamedChild?.firstNamedChild : undefined;
  const isObject = object?.type === 'object' && object.endIndex === value?.endIndex;
  return isObject ? { key, members: listMembers(object) } : { key, members: [], value };
}

function countedValue(name: string, value: Node, code: Code): string {
  const text = code.slice(rangeOf(value));
  if (/^(?:-?[\d.]+|true|false|null)$/.test(text)) return '';
  return /^"[^"]*"$/.test(text) ? withoutVersions(name, unquote(text)) : code.digest([rangeOf(value)]);
}
