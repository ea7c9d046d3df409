// gin, chi, echo and net/http.
import { type Call, findNextCall, parseCall } from './expressions';
import type { Names } from './names';
import { isString, listMethods, listPaths } from './paths';
import {
  ALL,
  type Dialect,
  type FileContext,
  looksLikeRoute,
  rangeOfCall,
  type Registration,
} from './registration';
import type { Mount } from './routers';

const METHOD_FIRST = ['Method', 'MethodFunc', 'Add', 'Match'];
const ANY_METHOD = ['Handle', 'HandleFunc', 'Any'];
/** A pattern of net/http may start with a method, and with a host. */
const PATTERN = /^(?:([A-Z]+)[ \t]+)?(?:[\w-]+\.[\w.-]+(?=\/))?([^]*)$/;

export const GO: Dialect = {
  blocks: ['block', 'if_statement', 'for_statement', 'expression_case', 'type_case', 'default_case'],
  makers: /^(gin\.(New|Default)|echo\.New|\w+\.(NewRouter|NewMux|NewServeMux))$/,
  types: /\b(gin\.(Engine|RouterGroup|IRouter|IRoutes)|echo\.(Echo|Group)|chi\.(Router|Mux)|http\.ServeMux)$/,
  groups: ['Group', 'Route', 'PathPrefix'],
  chained: ['Use', 'With', 'Subrouter', 'GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
  listMounts,
  read,
};

function listMounts({ name, receiver: parent, args: [first, second] }: Call): Mount[] {
  if (name === 'Group' && first && !second) return [{ target: first, parent, prefix: undefined }];
  if (!second) return [];
  if (name === 'Route' || name === 'Mount') return [{ target: second, parent, prefix: first }];
  return name === 'StripPrefix' ? [{ target: second, parent: undefined, prefix: first }] : [];
}

function read(call: Call, { names, routers }: FileContext): Registration | undefined {
  const { name } = call;
  const hasMethod = METHOD_FIRST.includes(name) || (name === 'Handle' && call.args.length > 2);
  const [path, ...handlers] = call.args.slice(Number(hasMethod));
  // In echo, middleware comes after the handler.
  const isEcho = names.imports.some(({ source }) => source.includes('labstack/echo'));
  const handler = isEcho ? handlers[0] : handlers.at(-1);
  if (!handler || isString(handler)) return undefined;
  const [written] = listPaths(path, names);
  if (written === undefined) return undefined;
  const [, method, pattern = ''] = PATTERN.exec(written) ?? [];

  const { isKnown, prefixes } = routers.find(call.receiver);
  // No client has methods of these names that take a path and more.
  const isTelling = /^([A-Z]+|Handle(Func)?)$/.test(name) && /^(\/|$)/.test(pattern);
  if (!isKnown && !isTelling && !(pattern.startsWith('/') && looksLikeRoute(call, handler, names)))
    return undefined;
  const stripped = parseCall(handler)?.name === 'StripPrefix' ? parseCall(handler)?.args[1] : undefined;
  if (routers.find(stripped ?? handler).isKnown) return undefined;
  return {
    methods: hasMethod ? listMethods(call.args[0], names) : method ? [method] : listNamedMethods(call, names),
    prefixes,
    paths: [pattern],
    handler,
    range: rangeOfCall(call),
    // chi, whose methods are `Get` and the like, serves a group's root with and without the slash.
    keepsSlash: isTelling,
  };
}

function listNamedMethods(call: Call, names: Names): string[] {
  if (!ANY_METHOD.includes(call.name)) return [call.name.toUpperCase()];
  // gorilla/mux has a `HandleFunc` too, which this narrows.
  const next = findNextCall(call);
  return next?.name === 'Methods' ? next.args.flatMap((it) => listMethods(it, names)) : [ALL];
}
