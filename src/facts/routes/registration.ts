import type { Node } from 'web-tree-sitter';
import type { Range } from '../outline/code';
import {
  type Call,
  field,
  findNextCall,
  isFunction,
  listChildren,
  listItems,
  parseCall,
  parseName,
} from './expressions';
import type { Names } from './names';
import type { RouterRules, Routers } from './routers';

/** One place that registers a handler, for each of some methods at each of some paths. */
export interface Registration {
  readonly methods: readonly string[];
  readonly prefixes: readonly string[];
  readonly paths: readonly string[];
  readonly handler: Node | undefined;
  readonly range: Range;
  /** Whether the path `/` below `/users` is `/users/`, and not `/users`. */
  readonly keepsSlash: boolean;
}

/** The method of a route that answers to any. */
export const ALL = 'ALL';

export interface FileContext {
  readonly names: Names;
  readonly routers: Routers;
}

/** How the frameworks of one language register routes. */
export interface Dialect extends Partial<RouterRules> {
  /** The types of node, besides functions, that end the life of a name. */
  readonly blocks: readonly string[];
  /** A file without such a call has no routes. That spares the many files that only ask a map for a key. */
  readonly mayGivePath?: (call: Call) => boolean;
  /** Reads a call that the language's query captured as `@route`. */
  read(call: Call, file: FileContext): Registration | undefined;
}

const ROUTER_NAME =
  /^(r|app|application|fastify|hono|engine)$|(router|routes?|mux|(?<!wh?ats)app|server|group)$/i;
const OTHER_NAME =
  /(client|http|https|axios|request|agent|cache|store|redis|map|mock|fetch|service)$|^(\$|jquery|db|rest|ky|got|cy)$/i;
const HANDLER_WORD = /handle|controller|middleware|listener|func|=>|^(h|fn|cb|callback) /i;
/** Not a path, nor a usual alias of the project's own code. */
const PACKAGE = /^(?!src\/)@?\w/;
/** In calls. A longer chain is no request, wherever it starts. */
const LONGEST_REQUEST = 4;
/** What a request's callback is given first, and a handler never is. */
const CALLBACK_PARAMETER = /^(err|error|data|response|res|result|body|value)\b/;

/**
 * Whether a call on something that the file does not show to be a router still registers a route. A request
 * and a lookup are made for their result, and are passed data where a route is passed a function.
 */
export function looksLikeRoute(call: Call, handler: Node, names: Names): boolean {
  const { name, origin, isBorrowed } = findOrigin(call, names);
  if (OTHER_NAME.test(name) || OTHER_NAME.test(origin) || isResultUsed(call)) return false;
  const value = names.findValue(listItems(handler).at(-1) ?? handler);
  if (isFunction(value)) {
    const first = field(value, 'parameter') ?? listChildren(field(value, 'parameters'))[0];
    return !CALLBACK_PARAMETER.test(first?.text ?? '');
  }
  if (isPassedData(value, names)) return false;
  const wrapper = parseCall(value);
  if (ROUTER_NAME.test(name) && !isBorrowed)
    return value.type !== 'object' && (wrapper ?? parseName(value)) !== undefined;
  return wrapper ? wrapper.args.some(isFunction) : isImported(value, names);
}

/** A parameter of a function around the call, unless its name or type says that it is a handler. */
function isPassedData(value: Node, names: Names): boolean {
  const binding = parseName(value)?.owner ? undefined : names.find(value);
  return binding?.isParameter === true && !HANDLER_WORD.test(`${value.text} ${binding.type}`);
}

interface Origin {
  /** The name at the start of a chain. */
  readonly name: string;
  /** The function, type or package that it comes from. */
  readonly origin: string;
  /** A package or a hook hands it out ready-made. A server makes its own routers, so its name proves nothing. */
  readonly isBorrowed: boolean;
}

function findOrigin(call: Call, names: Names): Origin {
  let first = call;
  for (let steps = 0; steps < LONGEST_REQUEST; steps++) first = parseCall(first.receiver) ?? first;
  const name = (first.receiver && parseName(first.receiver)?.name.text) ?? first.name;
  const binding = first.receiver && names.find(first.receiver);
  const maker = parseCall(binding?.value);
  const made = maker?.name === 'create' ? maker.receiver?.text : maker?.name;
  const module = names.findModule(name);
  const origin = [binding?.type, made, module].find(Boolean) ?? '';
  const required = made === 'require' ? maker?.args[0]?.text.slice(1, -1) : undefined;
  const isOfPackage = first.receiver !== undefined && PACKAGE.test((binding ? required : module) ?? '');
  return {
    name,
    origin: origin.replace(/<[^]*|Instance$|\.[jt]s$/, ''),
    isBorrowed: isOfPackage || /^use[A-Z]/.test(made ?? ''),
  };
}

function isResultUsed(call: Call): boolean {
  const next = findNextCall(call);
  if (next) return /^(then|catch|finally|subscribe|pipe|expect|end|done|send)$/.test(next.name);
  const place = call.node.parent?.type ?? '';
  // A chain of routes is often kept, to be exported.
  const isChain = parseCall(call.receiver) !== undefined;
  return place === 'await_expression' || !(isChain || /^(expression|export)_statement$/.test(place));
}

function isImported(node: Node, names: Names): boolean {
  const { owner, name } = parseName(node) ?? {};
  return owner ? isImported(owner, names) : name !== undefined && names.findModule(name.text) !== undefined;
}

/** From the call's name on, since the calls of a chain all start at the same place. */
export function rangeOfCall({ start, node }: Call): Range {
  return { start, end: node.endIndex };
}
