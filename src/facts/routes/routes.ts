import type { Node } from 'web-tree-sitter';
import type { Code } from '../outline/code';
import type { Definition, Handler, Import } from '../outline/outline';
import type { Parsed } from '../outline/tree-sitter/parser';
import { captured, rangeOf } from '../outline/spans';
import { field, isFunction, listItems, parseCall } from './expressions';
import { GO } from './go';
import { JAVA } from './java';
import { JAVASCRIPT } from './javascript';
import { Names } from './names';
import { joinRoute } from './paths';
import { PYTHON } from './python';
import type { Dialect, Registration } from './registration';
import { type RouterRules, Routers } from './routers';

/** By grammar. Each has a query file, such as `go-routes.scm`, that captures what may be a route. */
const DIALECTS = new Map<string, Dialect>([
  ['typescript', JAVASCRIPT],
  ['tsx', JAVASCRIPT],
  ['go', GO],
  ['python', PYTHON],
  ['java', JAVA],
]);

const NO_ROUTERS: RouterRules = {
  makers: /(?!)/,
  types: /(?!)/,
  groups: [],
  chained: [],
  listMounts: () => [],
};
/** For one registration. Its lists of methods, prefixes and paths multiply. */
const MAX_ROUTES = 100;

/** The HTTP routes that a file registers, in source order. */
export function findRoutes(
  { root, matches }: Pick<Parsed, 'root' | 'matches'>,
  code: Code,
  grammar: string,
  imports: readonly Import[],
): Definition[] {
  const dialect = DIALECTS.get(grammar);
  if (!dialect) return [];
  const calls = matches.flatMap((match) => parseCall(captured(match, 'route')) ?? []);
  if (!calls.some(dialect.mayGivePath ?? Boolean)) return [];
  const names = new Names(root, imports, dialect.blocks);
  const file = { names, routers: new Routers(root, names, { ...NO_ROUTERS, ...dialect }) };
  const seen = new Map<string, number>();
  return calls
    .sort((a, b) => a.start - b.start)
    .flatMap((call) => dialect.read(call, file) ?? [])
    .flatMap((registration) => {
      const { range, handler } = registration;
      const shared = {
        lineRange: code.lineRange(range),
        parts: [],
        digest: code.digest([range]),
        ...(handler && { handler: describeHandler(handler, names, code) }),
      };
      return listNames(registration).map((name): Definition => {
        // Two routers of one file may have the same route, under prefixes that the file does not show.
        const count = (seen.get(name) ?? 0) + 1;
        seen.set(name, count);
        return { type: 'endpoint', kind: 'route', name: count > 1 ? `${name} (${count})` : name, ...shared };
      });
    });
}

function listNames({ methods, prefixes, paths, keepsSlash }: Registration): string[] {
  const whole = prefixes
    .flatMap((prefix) => paths.map((path) => joinRoute(prefix, path === '/' && !keepsSlash ? '' : path)))
    .slice(0, MAX_ROUTES);
  const names = methods.slice(0, MAX_ROUTES).flatMap((method) => whole.map((path) => `${method} ${path}`));
  return [...new Set(names)].slice(0, MAX_ROUTES);
}

function describeHandler(written: Node, names: Names, code: Code): Handler {
  const handler = listItems(written).at(-1) ?? written;
  const inner = unwrapHandler(handler);
  const value = names.findValue(inner);
  const name = field(inner, 'body') ? field(inner, 'name') : inner;
  return {
    name: name && /^[\p{L}\d_$#.]+$/u.test(name.text) ? name.text : '',
    line: code.lineAt((name ?? inner).startIndex),
    ...rangeOf(isFunction(value) ? value : handler),
  };
}

/** The function in `wrap(list)`, `list.bind(this)` and `ListView.as_view()`. */
function unwrapHandler(node: Node): Node {
  const call = parseCall(node);
  const inner = call && ['bind', 'as_view'].includes(call.name) ? call.receiver : call?.args.at(-1);
  return inner ? unwrapHandler(inner) : node;
}
