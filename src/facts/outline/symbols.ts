import type { GraphNode } from '../../graph/model';
import { textOf } from '../../system/json';
import { isCallable, isTypeLike } from './kinds';
import type { Declaration, Outline } from './outline';

/** Whether a node stands for a function or a class of its file. */
export function isSymbolNode(node: GraphNode): boolean {
  return ['function', 'class'].includes(textOf(node.type));
}

/** A node's name without its owner: models write `Pool.acquire`, `(*Pool).Acquire` and `Pool::acquire()`. */
export function symbolNameOf(node: GraphNode): string {
  return namePartsOf(node).at(-1) ?? '';
}

/** The declarations that a function or class node may stand for; several if the name is overloaded. */
export function declarationsOf(node: GraphNode, outline: Outline): Declaration[] {
  const [name, owner] = namePartsOf(node).reverse();
  const named = outline.declarations.filter((declaration) => declaration.name === name);
  const owned = named.filter(
    (declaration) => owner === undefined || declaration.owner.split('.').at(-1) === owner,
  );
  const fitting = owned.filter(node.type === 'class' ? isTypeLike : isCallable);
  return fitting.length > 0 ? fitting : owned;
}

function namePartsOf(node: GraphNode): string[] {
  const name = textOf(node.name) || node.id.slice(node.id.lastIndexOf(':') + 1);
  return name.replace(/(?<=\w)[(<].*$/, '').match(/#?[\p{L}\p{N}_$]+[?!]?/gu) ?? [];
}
