import { posix } from 'node:path';
import { categoryOf, languageIdOf } from '../../area/file-kinds';
import { type GraphNode, lineRangeOf } from '../../graph/model';
import { markCurrent, UNSUMMARISED_TAG } from '../../graph/tags';
import { textOf } from '../../system/json';
import { count, someOf } from '../../system/text';
import { isTestFile } from '../roles';
import type { Source } from '../source';
import { countSpan, type Item } from './items';

// The nodes that take no model. An old node's id and other keys stay, so that edges to it hold.

export function bareFileNode(source: Source, old?: GraphNode): GraphNode {
  const { path, withheld, lines } = source;
  const type = old ? textOf(old.type) : findNodeType(path);
  const tags = withheld
    ? [withheld]
    : [languageIdOf(path), ...(isTestFile(path) ? ['test'] : []), UNSUMMARISED_TAG];
  return {
    ...(old && markCurrent(old)),
    id: old?.id ?? `${type}:${path}`,
    type,
    name: textOf(old?.name) || posix.basename(path),
    filePath: path,
    ...(old && lineRangeOf(old) && { lineRange: [1, Math.max(1, lines)] }),
    summary: describePlainly(source),
    tags,
    complexity: rateComplexity(lines),
  };
}

export function bareItemNode(path: string, item: Item, old?: GraphNode): GraphNode {
  const { id, type, name, kind, exported, lineRange } = item;
  return {
    ...old,
    id: old?.id ?? id,
    type,
    name,
    filePath: path,
    lineRange: [...lineRange],
    summary: `Not yet summarised: ${exported ? 'exported ' : ''}${kind} of ${count(countSpan(lineRange), 'line')}.`,
    tags: [kind, UNSUMMARISED_TAG],
    complexity: rateComplexity(countSpan(lineRange) * 3),
  };
}

function findNodeType(path: string): string {
  switch (categoryOf(path)) {
    case 'config':
      return 'config';
    case 'docs':
      return 'document';
    case 'data':
      return languageIdOf(path) === 'csv' ? 'file' : 'schema';
    case 'infra':
      if (/\.tf(vars)?$|Vagrantfile$/.test(path)) return 'resource';
      return /^\.(github|circleci)\/|(\.gitlab-ci\.yml|Jenkinsfile|[Mm]akefile)$/.test(path)
        ? 'pipeline'
        : 'service';
    default:
      return 'file';
  }
}

function describePlainly({ path, withheld, size, lines, outline }: Source): string {
  if (withheld === 'binary') return `A binary file of ${count(size, 'byte')}.`;
  if (withheld === 'secret') return 'Holds keys or credentials, and was not shown to a model.';
  if (withheld === 'empty') return 'An empty file.';
  const language = languageIdOf(path);
  const exports = outline?.exports.length ? `, exporting ${someOf(outline.exports, 5)}` : '';
  return `Not yet summarised: ${count(lines, 'line')} of ${language === 'unknown' ? 'text' : language}${exports}.`;
}

function rateComplexity(fileLines: number): string {
  return fileLines < 60 ? 'simple' : fileLines < 240 ? 'moderate' : 'complex';
}
