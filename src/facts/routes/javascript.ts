// Express, Hono, Fastify and NestJS.
import type { Node } from 'web-tree-sitter';
import { type Call, findAncestor, findOption, listChildren, parseCall } from './expressions';
import type { Names } from './names';
import { isString, listMethods, listPaths, listPrefixes } from './paths';
import {
  type Dialect,
  type FileContext,
  looksLikeRoute,
  rangeOfCall,
  type Registration,
} from './registration';
import type { Mount } from './routers';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'all'];

export const JAVASCRIPT: Dialect = {
  blocks: ['statement_block'],
  makers: /^((express\.)?Router|express|\w*Hono|[Ff]astify)$/,
  types: /^:\s*(express\.)?(Express|Application|I?Router|\w*Hono|Fastify\w*Instance)\b/,
  groups: ['route', 'basePath'],
  chained: [...VERBS, 'on', 'use', 'route', 'onError', 'notFound', 'register', 'withTypeProvider', 'addHook'],
  listMounts,
  mayGivePath: ({ receiver, name, args }) => !receiver || name === 'route' || args.length > 1,
  read: (call, file) => (call.receiver ? readCall(call, file) : readDecorator(call, file.names)),
};

function listMounts(call: Call): Mount[] {
  const { name, receiver: parent, args } = call;
  const [first, ...rest] = args;
  if (!first) return [];
  if (name === 'register')
    return [{ target: first, parent, prefix: findOption(call, 'prefix'), givesRouter: true }];
  if (name !== 'use' && name !== 'route') return [];
  // The first argument is a path or the first thing mounted. Whichever it is not comes to nothing.
  return args.map((target) => ({ target, parent, prefix: rest.includes(target) ? first : undefined }));
}

function readCall(call: Call, { names, routers }: FileContext): Registration | undefined {
  const { methods, path, handler } = splitArguments(call, names);
  if (!handler || methods.length === 0 || isString(handler)) return undefined;
  const paths = path === 'here' ? [''] : listPaths(path, names);
  if (paths.length === 0) return undefined;
  const { isKnown, prefixes } = routers.find(call.receiver);
  const isPlain = path === 'here' || paths.every((it) => /^[/*]/.test(it));
  if (!isKnown && !(isPlain && looksLikeRoute(call, handler, names))) return undefined;
  return { methods, prefixes, paths, handler, range: rangeOfCall(call), keepsSlash: false };
}

interface Arguments {
  readonly methods: string[];
  /** `here`: the router is for one path, as after Express's `route('/x')`. */
  readonly path: Node | 'here' | undefined;
  readonly handler: Node | undefined;
}

function splitArguments(call: Call, names: Names): Arguments {
  const { name, args } = call;
  const last = args.at(-1);
  const handler = last?.type === 'object' ? findOption(call, 'handler') : last;
  if (name === 'route') {
    const methods = listMethods(findOption(call, 'method'), names);
    return { methods, path: findOption(call, 'url', 'path'), handler };
  }
  if (name === 'on') return { methods: args[2] ? listMethods(args[0], names) : [], path: args[1], handler };
  const methods = [name.toUpperCase()];
  const carried = findCarriedPath(call, names);
  if (carried && !hasPath(call, names)) return { methods, path: carried, handler };
  return { methods, path: args[1] && args[0], handler };
}

/** In a chain, a call without a path has that of the call before it. */
function findCarriedPath(call: Call, names: Names): Arguments['path'] {
  const findBefore = ({ receiver }: Call): Call | undefined =>
    parseCall(receiver && names.findValue(receiver));
  // Each verb has a path once at most, and a chain of names may be a circle.
  let before = findBefore(call);
  for (let steps = 0; before && steps < 2 * VERBS.length; steps++, before = findBefore(before)) {
    if (before.name === 'route' && before.args.length === 1) return 'here';
    if (!VERBS.includes(before.name)) break;
    if (hasPath(before, names)) return before.args[0];
  }
  return undefined;
}

function hasPath({ args }: Call, names: Names): boolean {
  return args.length > 1 && listPaths(args[0], names).length > 0;
}

/** NestJS: `@Get(':id')` on a method of a `@Controller('users')`. */
function readDecorator(call: Call, names: Names): Registration | undefined {
  const owner = findAncestor(call.node, ['class_declaration', 'abstract_class_declaration', 'class']);
  const exported = owner?.parent?.type === 'export_statement' ? owner.parent : undefined;
  const controller = [...listChildren(exported), ...listChildren(owner)]
    .map((child) => (child.type === 'decorator' ? parseCall(child.firstNamedChild) : undefined))
    .find((decorator) => decorator?.name.endsWith('Controller'));
  if (!controller && !names.findModule(call.name)?.startsWith('@nestjs/')) return undefined;

  let handler = call.node.parent;
  while (handler && (handler.type === 'decorator' || handler.isExtra)) handler = handler.nextNamedSibling;
  if (!handler) return undefined;
  return {
    methods: [call.name === 'Sse' ? 'GET' : call.name.toUpperCase()],
    prefixes: listPrefixes(controller && (findOption(controller, 'path') ?? controller.args[0]), names),
    paths: call.args[0] ? listPaths(call.args[0], names) : [''],
    handler,
    range: { start: call.start, end: handler.endIndex },
    keepsSlash: false,
  };
}
