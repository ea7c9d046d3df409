import { firstFrom } from '../../system/sorted';
import { isCallable } from '../outline/kinds';
import { type Term, withoutLabel } from './references/references';
import { findTarget, resolveCall } from './resolve/calls';
import { evaluate, refer } from './resolve/expressions';
import type { Search } from './resolve/search';
import type { Call, Entity } from './resolve/unit';

const NAME_WITHIN = 4000;

/** One place where a file's code names something. `holder` is the index of the declaration around it. */
type Mention = { readonly holder: number; readonly line: number } & (
  | { readonly type: 'calls' | 'passes'; readonly target: Entity }
  | { readonly type: 'unknown'; readonly name: string }
);

/** Every call, every function that is handed on as an argument, and every method of a value of unknown type. */
export function* findMentions(search: Search): Generator<Mention> {
  const { calls, source } = search.unit;
  const { text } = source;
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  // A call starts where its chain does, which may be many lines before its name.
  const findLine = (name: string, { start }: Call): number => {
    const offset = start + Math.max(0, text.slice(start, start + NAME_WITHIN).indexOf(name));
    return firstFrom(lineStarts, offset + 1);
  };

  for (const call of calls()) {
    const { holder, callee } = call;
    const name = findLastName(callee);
    const target = search.attempt(() => resolveCall(search, call)?.target());
    if (target) yield { type: 'calls', holder, line: findLine(name, call), target };
    else if (isOnUnknown(search, callee, call))
      yield { type: 'unknown', holder, line: findLine(name, call), name };

    for (const argument of call.args.map(withoutLabel).filter(findLastName)) {
      const passed = search.attempt(() => findTarget(search, refer(search, argument, call, 'value')));
      const word = findLastName(argument);
      if (passed && isDeclaredFunction(passed))
        yield { type: 'passes', holder, line: findLine(word, call), target: passed };
      else if (!passed && isOnUnknown(search, argument, call))
        yield { type: 'unknown', holder, line: findLine(word, call), name: word };
    }
  }
}

function isDeclaredFunction({ unit, holder, name }: Entity): boolean {
  const declaration = unit.outline.declarations[holder];
  return declaration?.name === name && isCallable(declaration);
}

/** `erase` for `erase` and `store.erase`; '' for any other expression. */
function findLastName(term: Term): string {
  if (typeof term === 'string') return term;
  return typeof term === 'object' && term?.[0] === 'member' ? term[2] : '';
}

/** Whether a term is a member, and nothing is known of what stands before its dot. */
function isOnUnknown(search: Search, term: Term, call: Call): boolean {
  if (typeof term !== 'object' || term?.[0] !== 'member') return false;
  return search.attempt(() => evaluate(search, term[1], call)) === undefined;
}
