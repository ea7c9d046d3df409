// Flask, FastAPI, Django and its REST framework.
import type { Node } from 'web-tree-sitter';
import { type Call, field, findOption, listItems, parseCall, parseName } from './expressions';
import { listMethods, listPaths } from './paths';
import { ALL, type Dialect, type FileContext, rangeOfCall, type Registration } from './registration';
import type { Mount } from './routers';

const DJANGO = ['path', 're_path', 'url'];
const WITH_METHODS = ['route', 'api_route', 'add_url_rule', 'add_api_route'];

export const PYTHON: Dialect = {
  blocks: ['class_definition'],
  makers: /(^|\.)(Flask|Blueprint|FastAPI|APIRouter|DefaultRouter|SimpleRouter)$/,
  types: /\b(Flask|Blueprint|FastAPI|APIRouter)\b/,
  listMounts,
  read: (call, file) => {
    if (call.name === 'register') return readViewSet(call, file);
    return DJANGO.includes(call.name) ? readDjango(call, file) : readRule(call, file);
  },
};

function listMounts(call: Call): Mount[] {
  const { name, receiver: parent, args } = call;
  const [first, second] = args;
  if (!first) return [];
  if (name === 'include_router') return [{ target: first, parent, prefix: findOption(call, 'prefix') }];
  if (name === 'register_blueprint') {
    const prefix = findOption(call, 'url_prefix');
    return [{ target: first, parent, prefix, replaces: prefix !== undefined }];
  }
  if (name === 'mount' && second) return [{ target: second, parent, prefix: first }];
  // In Django, a list of patterns is the router.
  const included = DJANGO.includes(name) ? parseCall(second) : undefined;
  const [patterns] = included?.name === 'include' ? included.args : [];
  const list = patterns?.type === 'tuple' ? listItems(patterns)[0] : patterns;
  const named = list && parseName(list);
  const target = named?.name.text === 'urls' ? (named.owner ?? list) : list;
  return target ? [{ target, parent: findPatterns(call), prefix: first }] : [];
}

/** The list that holds a pattern, by its name if it is given one. */
function findPatterns({ node: { parent: list } }: Call): Node | undefined {
  const statement = list?.parent;
  return (statement?.type.endsWith('assignment') ? field(statement, 'left') : list) ?? undefined;
}

function readRule(call: Call, { names, routers }: FileContext): Registration | undefined {
  const { node, name, args } = call;
  const decorated = node.parent?.type === 'decorator' ? node.parent.parent : undefined;
  if (!decorated && !name.startsWith('add_')) return undefined;
  const paths = listPaths(args[0] ?? findOption(call, 'path', 'rule'), names);
  const { isKnown, prefixes } = routers.find(call.receiver);
  // `@mock.patch('os.getcwd')` is no route.
  if (!isKnown && !paths.every((path) => /^(\/|$)/.test(path))) return undefined;
  const listed = findOption(call, 'methods');
  const view = name === 'add_url_rule' ? (findOption(call, 'view_func') ?? args[2]) : args[1];
  const handler = decorated ? field(decorated, 'definition') : (view ?? findOption(call, 'endpoint'));
  // A class answers to the methods that it has.
  const isClass = handler?.type === 'class_definition' || parseCall(handler)?.name === 'as_view';
  const methods = listed ? listMethods(listed, names) : isClass ? [] : ['GET'];
  return {
    methods: WITH_METHODS.includes(name) ? (methods.length > 0 ? methods : [ALL]) : [name.toUpperCase()],
    prefixes,
    paths,
    handler,
    range: { start: call.start, end: (decorated ?? node).endIndex },
    keepsSlash: true,
  };
}

function readDjango(call: Call, { names, routers }: FileContext): Registration | undefined {
  const module = names.findModule(call.receiver?.text ?? call.name);
  const handler = call.args[1] ?? findOption(call, 'view');
  if (!module?.startsWith('django') || !handler) return undefined;
  // The routes below these are in other files.
  if (parseCall(handler)?.name === 'include' || parseName(handler)?.name.text === 'urls') return undefined;
  return {
    methods: [ALL],
    prefixes: routers.find(findPatterns(call)).prefixes.map(withoutAnchors),
    paths: listPaths(call.args[0] ?? findOption(call, 'route'), names).map(withoutAnchors),
    handler,
    range: rangeOfCall(call),
    keepsSlash: true,
  };
}

/** One route stands for a view set, since its class decides which methods and further paths it has. */
function readViewSet(call: Call, { names, routers }: FileContext): Registration | undefined {
  const { receiver, args } = call;
  const handler = args[1] ?? findOption(call, 'viewset');
  if (!receiver || !handler) return undefined;
  const isImported = /viewset$/i.test(handler.text) && names.findModule(receiver.text) !== undefined;
  if (!isImported && !names.imports.some(({ source }) => source.startsWith('rest_framework')))
    return undefined;
  const { isKnown, prefixes } = routers.find(receiver);
  if (!isKnown && !isImported) return undefined;
  const maker = parseCall(names.findValue(receiver));
  const slash = maker && findOption(maker, 'trailing_slash')?.type === 'false' ? '' : '/';
  return {
    methods: [ALL],
    prefixes: prefixes.map(withoutAnchors),
    paths: listPaths(args[0] ?? findOption(call, 'prefix'), names).map((path) => path && path + slash),
    handler,
    range: rangeOfCall(call),
    keepsSlash: true,
  };
}

function withoutAnchors(pattern: string): string {
  return pattern.replace(/(^|\/)\^/g, '$1').replace(/\$$/, '');
}
