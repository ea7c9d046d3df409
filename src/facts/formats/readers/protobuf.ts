import protobuf from 'protobufjs';
import { messageOf } from '../../../system/errors';
import type { Definition, Entry, Outline } from '../../outline/outline';
import { digestText, joinNamesakes } from '../definitions';
import { checkDensity, checkLimit, isRefusal, parseError } from '../limits';

type Place = Pick<Definition, 'lineRange' | 'digest'>;

/** A Protobuf file's outline is its messages, enums and services, with each rpc as an endpoint. */
export function read(text: string): Partial<Outline> {
  const { root, places, package: packageName = '', imports = [], weakImports = [] } = parseOrRefuse(text);
  checkLimit('pathLength', packageName.length);
  const definitions: Definition[] = [];
  const entries = [...imports, ...weakImports].map((file) => statement(`import ${file}`));
  const pending: protobuf.ReflectionObject[] = [root];
  for (let item = pending.pop(); item; item = pending.pop()) {
    const name = item.fullName.slice(packageName ? packageName.length + 2 : 1);
    const [head, place] = [describe(item), places.get(name)];
    if (head && place) definitions.push({ ...head, name, ...place });
    const owner = head ? name : name.slice(0, Math.max(0, name.lastIndexOf('.')));
    for (const [option, value] of Object.entries(item.options ?? {})) {
      entries.push({
        ...statement(`option ${option}${name && ` of ${name}`}`),
        value: JSON.stringify(value),
        owner,
      });
    }
    if (item instanceof protobuf.Field && item.extend)
      entries.push(statement(`extend ${item.extend}: ${showField(item)}`));
    for (const child of listChildren(item)) pending.push(child);
  }
  definitions.sort((a, b) => a.lineRange[0] - b.lineRange[0]);
  return { packageName, definitions: joinNamesakes(definitions), entries };
}

function statement(name: string): Entry {
  return { kind: 'statement', name, value: '' };
}

function parseOrRefuse(text: string): protobuf.IParserResult & { places: Map<string, Place> } {
  checkDensity(text);
  try {
    return { places: findPlaces(text), ...protobuf.parse(text, { keepCase: true }) };
  } catch (error) {
    if (isRefusal(error)) throw error;
    const line = /\bline (\d+)\)$/.exec(messageOf(error))?.[1];
    throw parseError(line === undefined ? undefined : Number(line));
  }
}

function listChildren(item: protobuf.ReflectionObject): protobuf.ReflectionObject[] {
  return [
    ...(item instanceof protobuf.Namespace ? item.nestedArray : []),
    ...(item instanceof protobuf.Type ? item.fieldsArray : []),
    ...(item instanceof protobuf.Service ? item.methodsArray : []),
  ];
}

function describe(item: protobuf.ReflectionObject): Pick<Definition, 'type' | 'kind' | 'parts'> | undefined {
  if (item instanceof protobuf.Type)
    return { type: 'schema', kind: 'message', parts: item.fieldsArray.map(showField) };
  if (item instanceof protobuf.Service) return { type: 'service', kind: 'service', parts: [] };
  if (item instanceof protobuf.Enum) {
    const parts = Object.entries(item.values).map(([name, number]) => `${name} = ${number}`);
    return { type: 'schema', kind: 'enum', parts };
  }
  if (!(item instanceof protobuf.Method)) return undefined;
  const parts = [
    `takes ${item.requestStream ? 'stream ' : ''}${item.requestType}`,
    `returns ${item.responseStream ? 'stream ' : ''}${item.responseType}`,
  ];
  return { type: 'endpoint', kind: 'rpc', parts };
}

function showField(field: protobuf.Field): string {
  const { rule } = field.toJSON();
  const oneof =
    field.partOf && (field.partOf.name.startsWith('_') ? 'optional' : `oneof ${field.partOf.name}`);
  const type = field instanceof protobuf.MapField ? `map<${field.keyType}, ${field.type}>` : field.type;
  return [oneof ?? rule, type, field.name, `= ${field.id}`].filter(Boolean).join(' ');
}

const DEFINING = /^(message|enum|service|rpc)$/;

/** A statement that has begun and not ended, with the name of the innermost definition. */
interface Block {
  readonly keyword: string;
  readonly name: string;
  readonly defines: boolean;
  /** The index and the line of its first token. */
  readonly start: number;
  readonly line: number;
  /** Shared with the definition around it, if it is none itself. */
  readonly size: { statements: number };
}

/**
 * The lines and the digest of each definition, by its dotted name. The parser keeps no lines, but its tokenizer
 * counts them. It runs first, to keep from the parser what would take it too long.
 */
function findPlaces(text: string): Map<string, Place> {
  const tokenizer = protobuf.tokenize(text, false);
  const places = new Map<string, Place>();
  const tokens: string[] = [];
  const blocks: Block[] = [];
  let [start, line, pairs] = [0, 0, 0];
  for (let token = tokenizer.next(); token !== null; token = tokenizer.next()) {
    if (tokens.length === start) line = tokenizer.line;
    // A string comes as three tokens: its quotes and its text.
    const isString = token === '"' || token === "'";
    tokens.push(isString ? JSON.stringify(tokenizer.next()) : token);
    if (isString) tokenizer.next();
    if (!/^[{;}]$/.test(token)) continue;
    const outer = blocks.at(-1);
    if (outer && !/^(enum|service)$/.test(outer.keyword))
      checkLimit('fieldPairs', (pairs += outer.size.statements++));
    if (token !== '}') blocks.push(openBlock(tokens, start, line, blocks));
    const ended = token === '{' ? undefined : blocks.pop();
    if (ended?.defines) {
      const digest = digestText(tokens.slice(ended.start).join(' '));
      places.set(ended.name.slice(1), { lineRange: [ended.line, tokenizer.line], digest });
    }
    start = tokens.length;
  }
  return places;
}

function openBlock(tokens: readonly string[], start: number, line: number, around: readonly Block[]): Block {
  const [keyword = '', ownName = ''] = tokens.slice(start, start + 2);
  const outer = around.at(-1);
  const defines = DEFINING.test(keyword) && (tokens.at(-1) === '{' || keyword === 'rpc');
  const name = `${outer?.name ?? ''}${defines ? `.${ownName}` : ''}`;
  checkLimit('depth', around.length);
  checkLimit('pathLength', name.length);
  return { keyword, name, defines, start, line, size: defines || !outer ? { statements: 0 } : outer.size };
}
