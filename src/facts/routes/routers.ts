import type { Node } from 'web-tree-sitter';
import { groupBy, lazy } from '../../system/collections';
import type { Binding } from './bindings';
import {
  type Call,
  CALL_TYPES,
  field,
  findAncestor,
  findOption,
  FUNCTION_TYPES,
  isFunction,
  listChildren,
  parseCall,
  parseName,
} from './expressions';
import type { Names } from './names';
import { joinRoute, listPrefixes } from './paths';

/** A router, or a function that makes or fills one, put under another router. */
export interface Mount {
  readonly target: Node;
  readonly parent: Node | undefined;
  readonly prefix: Node | undefined;
  /** The prefix takes the place of the router's own. */
  readonly replaces?: boolean;
  /** The target is called with a router. Other functions that are mounted are middleware. */
  readonly givesRouter?: boolean;
}

/** How the frameworks of one language make and nest their routers. */
export interface RouterRules {
  /** Matches the name of a function that makes a router, with its package if it is written with one. */
  readonly makers: RegExp;
  readonly types: RegExp;
  /** The methods that give a router for the paths below their first argument. */
  readonly groups: readonly string[];
  /** The other methods that give a router, if they are called on one. */
  readonly chained: readonly string[];
  listMounts(call: Call): Mount[];
}

export interface Router {
  /** Whether the file shows it to be one. */
  readonly isKnown: boolean;
  readonly prefixes: readonly string[];
}

const UNKNOWN: Router = { isKnown: false, prefixes: [''] };
/** Routers that are each mounted twice would double the paths at every level. */
const MAX_PREFIXES = 8;

/** Follows an expression back to the router that it stands for, and that router up through its mounts. */
export class Routers {
  private readonly known = new Map<number, Router>();
  private readonly calls: () => Call[];
  private readonly mounts: () => Map<number, Mount[]>;
  private readonly callsByName = lazy(() => groupBy(this.calls(), ({ name }) => name));

  constructor(
    root: Node,
    private readonly names: Names,
    private readonly rules: RouterRules,
  ) {
    this.calls = lazy(() => root.descendantsOfType(CALL_TYPES).flatMap((node) => parseCall(node) ?? []));
    this.mounts = lazy(() =>
      groupBy(
        this.calls()
          .flatMap((call) => rules.listMounts(call))
          .flatMap((mount) => this.identify(mount.target).map((id) => ({ ...mount, id }))),
        ({ id }) => id,
      ),
    );
  }

  find(node: Node | undefined): Router {
    if (!node) return UNKNOWN;
    const bound = this.names.list(node).map((binding) => this.once(binding.node, () => this.follow(binding)));
    if (bound.length > 0) return merge(bound);
    return this.once(node, () => {
      const call = parseCall(node);
      return this.mount(call ? this.derive(call) : UNKNOWN, node);
    });
  }

  /** Also ends a circle of mounts. */
  private once(node: Node, compute: () => Router): Router {
    let router = this.known.get(node.id);
    if (!router) {
      this.known.set(node.id, UNKNOWN);
      this.known.set(node.id, (router = compute()));
    }
    return router;
  }

  private derive(call: Call): Router {
    const { receiver, name, args } = call;
    const qualified = receiver?.type === 'identifier' ? `${receiver.text}.${name}` : name;
    if (this.rules.makers.test(qualified))
      return { isKnown: true, prefixes: listPrefixes(findOption(call, 'prefix', 'url_prefix'), this.names) };
    // Hono's `route(path, app)` mounts, and gives back the router that it was called on.
    if (this.rules.groups.includes(name) && !(name === 'route' && args.length > 1))
      return nest(this.find(receiver), listPrefixes(args[0], this.names));
    return this.rules.chained.includes(name) ? this.find(receiver) : UNKNOWN;
  }

  private follow(binding: Binding): Router {
    const { node, value, type, isParameter } = binding;
    const made = this.find(value);
    const own = { ...made, isKnown: made.isKnown || this.rules.types.test(type) };
    if (this.mounts().has(node.id)) return this.mount(own, node);
    const owner = findAncestor(node, FUNCTION_TYPES);
    if (!owner) return own;
    if (!isParameter) return own.isKnown && this.isMadeHere(value) ? this.mount(own, owner) : own;
    const place = listChildren(field(owner, 'parameters')).findIndex((it) => it.endIndex >= node.endIndex);
    if (this.mounts().has(owner.id) && place <= 0) return this.mount(own, owner);
    const passed = this.listCallsOf(owner).map(({ args }) => this.find(args[Math.max(0, place)]));
    return passed.length === 0 ? own : merge([...passed, { ...own, prefixes: [] }]);
  }

  /** A group has its place already. A new router has that of the function which makes it. */
  private isMadeHere(value: Node | undefined): boolean {
    return !this.find(parseCall(value)?.receiver).isKnown && parseCall(value) !== undefined;
  }

  private mount(own: Router, target: Node): Router {
    const mounted = (this.mounts().get(target.id) ?? []).map(({ parent, prefix, replaces, givesRouter }) => {
      const under = nest(this.find(parent), listPrefixes(prefix, this.names));
      return { ...(replaces ? under : nest(under, own.prefixes)), isKnown: givesRouter ?? own.isKnown };
    });
    return mounted.length > 0 ? merge(mounted) : own;
  }

  /** The nodes that a mount is filed under: a function, a binding's name, or the start of a chain. */
  private identify(target: Node): number[] {
    const seen = new Set<number>();
    let start = target;
    while (seen.size < seen.add(start.id).size) {
      const chain = parseCall(this.names.findValue(start));
      if (chain?.receiver && this.rules.chained.includes(chain.name)) start = chain.receiver;
    }
    const callee = field(start, 'function');
    const ids = this.names
      .list(callee ?? start)
      .flatMap(({ node, value }) => (value && isFunction(value) ? value.id : callee ? [] : node.id));
    return ids.length > 0 ? ids : [start.id];
  }

  private listCallsOf(owner: Node): Call[] {
    const named = field(owner, 'name') ?? (owner.parent && field(owner.parent, 'name'));
    const calls = this.callsByName().get((named && parseName(named)?.name.text) ?? ' ') ?? [];
    return calls.filter(({ node }) => this.identify(node).includes(owner.id));
  }
}

function nest(router: Router, paths: readonly string[]): Router {
  const prefixes = router.prefixes.flatMap((prefix) => paths.map((path) => joinRoute(prefix, path)));
  return merge([{ ...router, prefixes }]);
}

function merge(routers: readonly Router[]): Router {
  return {
    isKnown: routers.some(({ isKnown }) => isKnown),
    prefixes: [...new Set(routers.flatMap(({ prefixes }) => prefixes))].slice(0, MAX_PREFIXES),
  };
}
