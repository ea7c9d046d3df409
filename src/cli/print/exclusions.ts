import type { Area } from '../../area/area';
import { type Exclusion, readLeftOut } from '../../area/scope/exclusions';
import { areaArgument, commandLine } from '../../system/programs/invocation';
import { shellLine } from '../../system/programs/shell';
import { count, printable, sentenceList, someOf } from '../../system/text';

const MAX_GROUPS = 10;

/** Names the source that a graph of the area lacks, each with the way to take it in. */
export async function readLeftOutLines(area: Area): Promise<string[]> {
  const { source, repositories } = await readLeftOut(area);
  const rest = source.slice(MAX_GROUPS).flatMap(({ files }) => files);
  const others = repositories.slice(MAX_GROUPS).map(({ path }) => path);
  return [
    ...source
      .slice(0, MAX_GROUPS)
      .map(({ files, exclusion }) => `Left out: ${someOf(files, 2)}. ${describeExclusion(area, exclusion)}`),
    ...(rest.length > 0
      ? [`Left out by default rules: ${count(rest.length, 'more source file')} (${someOf(rest)}).`]
      : []),
    ...repositories.slice(0, MAX_GROUPS).map((found) => `Left out: ${describeExclusion(area, found)}`),
    ...(others.length > 0 ? [`Left out as repositories of their own: ${someOf(others)}.`] : []),
  ].map(printable);
}

export function describeExclusion({ root }: Area, exclusion: Exclusion): string {
  switch (exclusion.cause) {
    case 'data-folder':
      return 'A data folder is never part of a graph.';
    case 'special-file':
      return `${exclusion.path} is a link or a special file, which is never read.`;
    case 'rule':
      return `The rule \`${exclusion.rule}\` in ${exclusion.file}:${exclusion.line} applies.`;
    case 'default': {
      const lines = sentenceList(exclusion.keep.map((line) => `\`${line}\``));
      return `The default rule \`${exclusion.rule}\` applies. To override it, add ${lines} to ${exclusion.file}`;
    }
    case 'worktree':
      return `${exclusion.path} is another worktree of this repository.`;
    case 'missing-submodule': {
      const folder = areaArgument({ root, name: exclusion.path });
      const command = shellLine(['git', 'submodule', 'update', '--init', folder]);
      return `${exclusion.path} is a submodule that is not checked out. To get it: ${command}`;
    }
    case 'clone': {
      const command = commandLine('build', areaArgument({ root, name: exclusion.path }));
      return `${exclusion.path} is a repository of its own. To give it a graph: ${command}`;
    }
  }
}
