// Spring.
import type { Node } from 'web-tree-sitter';
import { type Call, findAncestor, findOption, listChildren, parseCall } from './expressions';
import { listMethods, listPaths, listPrefixes } from './paths';
import { ALL, type Dialect, type FileContext, type Registration } from './registration';

export const JAVA: Dialect = { blocks: ['block', 'class_body', 'interface_body'], read };

function read(call: Call, { names }: FileContext): Registration | undefined {
  const handler = call.node.parent?.parent;
  if (handler?.type !== 'method_declaration') return undefined;
  const owner = findAncestor(handler, ['class_declaration', 'interface_declaration', 'record_declaration']);
  const modifiers = listChildren(owner).find(({ type }) => type === 'modifiers');
  const annotations = listChildren(modifiers).flatMap((node) => parseCall(node) ?? []);
  // The same annotations on a Feign interface describe requests to another service.
  if (annotations.some(({ name }) => name.endsWith('FeignClient'))) return undefined;
  const group = annotations.find(({ name }) => name === 'RequestMapping');

  const verb = call.name.replace('Mapping', '').toUpperCase();
  const listed = [call, group].flatMap((it) => listMethods(it && findOption(it, 'method'), names));
  const path = findPath(call);
  return {
    methods: verb !== 'REQUEST' ? [verb] : listed.length > 0 ? listed : [ALL],
    prefixes: listPrefixes(group && findPath(group), names),
    paths: path ? listPaths(path, names) : [''],
    handler,
    range: { start: call.start, end: handler.endIndex },
    keepsSlash: true,
  };
}

function findPath(annotation: Call): Node | undefined {
  return findOption(annotation, 'value', 'path') ?? annotation.args[0];
}
