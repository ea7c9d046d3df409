import type { Node } from 'web-tree-sitter';
import { type Code, squeeze } from '../outline/code';
import type { Definition, Entry, Outline } from '../outline/outline';
import { rangeOf } from '../outline/spans';
import { joinNamesakes } from './definitions';
import { checkLimit } from './limits';

/** Such as `.PHONY`: a setting in the form of a rule. */
const SPECIAL_TARGET = /^\.[A-Z_]+$/;

/** A Makefile's outline is its targets with their prerequisites, and the files that it includes. */
export function readMakefile(root: Node, code: Code): Partial<Outline> {
  const words = (list: Node | null | undefined): string[] =>
    (list?.namedChildren ?? []).map((word) => squeeze(code.slice(rangeOf(word)))).filter(Boolean);
  let values = 0;
  const rules = root.descendantsOfType('rule');
  const definitions = rules.flatMap((rule, index) => {
    const targets = words(rule.firstNamedChild).filter((name) => !SPECIAL_TARGET.test(name));
    const parts = rule.namedChildren
      .filter(({ type }) => /^(prerequisites|pattern_list)$/.test(type))
      .flatMap(words);
    checkLimit('values', (values += targets.length * (parts.length + 1)));
    const range = { start: rule.startIndex, end: findEnd(rule, rules[index + 1]) };
    const place = { lineRange: code.lineRange(range), digest: code.digest([range]) };
    return targets.map((name): Definition => ({ type: 'pipeline', kind: 'target', name, parts, ...place }));
  });
  const entries = root
    .descendantsOfType('include_directive')
    .flatMap((directive) => words(directive.childForFieldName('filenames')))
    .map((file): Entry => ({ kind: 'statement', name: `include ${file}`, value: '' }));
  return { definitions: joinNamesakes(definitions), entries };
}

/** The grammar takes an `ifdef` after a recipe for a part of it, even where it holds the next rules. */
function findEnd(rule: Node, next: Node | undefined): number {
  const recipe = rule.namedChildren.find(({ type }) => type === 'recipe');
  const holder = next && recipe?.namedChildren.find(({ endIndex }) => endIndex > next.startIndex);
  return holder?.startIndex ?? rule.endIndex;
}
