import { GraphQLError } from 'graphql/error/GraphQLError';
import type { ASTNode, DefinitionNode, FieldDefinitionNode } from 'graphql/language/ast';
import { Kind } from 'graphql/language/kinds';
import { parse } from 'graphql/language/parser';
import { TokenKind } from 'graphql/language/tokenKind';
import type { Definition, Entry, Outline } from '../../outline/outline';
import { digestText, joinNamesakes, maskString } from '../definitions';
import { checkDensity, checkLimit, parseError } from '../limits';

const TYPE_KIND = /^(?:(Object)|(Input)Object|(\w+))Type(?:Definition|Extension)$/;

/**
 * A GraphQL file's outline is its types with their fields. A field of a root type, such as `Query`, is an endpoint.
 * Operations, fragments and directives count as a whole.
 */
export function read(text: string): Partial<Outline> {
  const nodes = parseOrRefuse(text);
  const roots = new Set(['Query', 'Mutation', 'Subscription']);
  for (const node of nodes) {
    if ('operationTypes' in node)
      for (const { type } of node.operationTypes ?? []) roots.add(type.name.value);
  }
  const definitions: Definition[] = [];
  const entries: Entry[] = [];
  for (const node of nodes) {
    const name =
      node.kind === Kind.SCHEMA_DEFINITION || node.kind === Kind.SCHEMA_EXTENSION
        ? ''
        : (node.name?.value ?? '');
    checkLimit('pathLength', name.length);
    const [, object, input, other] = TYPE_KIND.exec(node.kind) ?? [];
    const kind = object ? 'type' : (input ?? other)?.toLowerCase();
    if (!kind) {
      const keyword = 'operation' in node ? node.operation : node.kind.replace(/Definition|Extension/, '');
      entries.push({
        kind: 'statement',
        name: `${keyword.toLowerCase()} ${name}`.trim(),
        value: digestText(show(node)),
      });
      continue;
    }
    const isRoot = roots.has(name) && kind === 'type';
    const fields = 'fields' in node ? (node.fields ?? []) : [];
    const parts = [...listHeadParts(node), ...(isRoot ? [] : fields.map(show))];
    definitions.push({ type: 'schema', kind, name, parts, ...locate(node) });
    for (const field of isRoot ? fields : []) {
      if (field.kind === Kind.FIELD_DEFINITION) definitions.push(asEndpoint(name, field));
    }
  }
  return { definitions: joinNamesakes(definitions), entries };
}

function parseOrRefuse(text: string): readonly DefinitionNode[] {
  checkDensity(text);
  try {
    // The parser wants at least one definition, so a file of comments gets one, which is dropped again.
    return parse(`${text}\nscalar End`).definitions.slice(0, -1);
  } catch (error) {
    throw error instanceof GraphQLError ? parseError(error.locations?.[0]?.line) : error;
  }
}

function listHeadParts(node: DefinitionNode): string[] {
  return [
    ...('interfaces' in node ? (node.interfaces ?? []) : []).map((type) => `implements ${show(type)}`),
    ...('types' in node ? (node.types ?? []) : []).map(show),
    ...('values' in node ? (node.values ?? []) : []).map(show),
    ...('directives' in node ? (node.directives ?? []) : []).map(show),
  ];
}

function asEndpoint(root: string, field: FieldDefinitionNode): Definition {
  return {
    type: 'endpoint',
    kind: 'field',
    name: `${root}.${field.name.value}`,
    parts: [
      ...[...(field.arguments ?? []), ...(field.directives ?? [])].map(show),
      `returns ${show(field.type)}`,
    ],
    ...locate(field),
  };
}

function locate(node: ASTNode): Pick<Definition, 'lineRange' | 'digest'> {
  return {
    lineRange: [node.loc?.startToken.line ?? 1, node.loc?.endToken.line ?? 1],
    digest: digestText(show(node)),
  };
}

/** A node on one line, without comments and descriptions. A string is a value after `:` or `=`, or in a list. */
function show({ loc }: ASTNode): string {
  const words: string[] = [];
  let lists = 0;
  for (let token = loc?.startToken; token && token.start < (loc?.end ?? 0); token = token.next ?? undefined) {
    const { kind, value } = token;
    if (kind === TokenKind.BRACKET_L) lists++;
    if (kind === TokenKind.BRACKET_R) lists--;
    if (kind === TokenKind.STRING || kind === TokenKind.BLOCK_STRING) {
      if (lists > 0 || /^[:=]$/.test(words.at(-1) ?? '')) words.push(maskString(value));
    } else if (kind !== TokenKind.COMMENT) {
      words.push(value || kind);
    }
  }
  return words.join(' ').replace(/ (?=[:!()\]])|(?<=[([@$]) /g, '');
}
