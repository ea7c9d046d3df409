import { rootPath } from '../../area/area';
import { Library } from '../../ask/library';
import { renderReach } from '../../ask/words/markdown';
import type { Branch } from '../../report/ci/branch';
import { readImpact } from '../../report/impact';
import { renderMarkdown } from '../../report/ci/markdown';
import type { AreaReport } from '../../report/types';
import { pathKey } from '../../system/paths';
import { count, escapeMarkdown } from '../../system/text';
import { print } from './output';

/** The Markdown of `check`: about the branch if there is one, else about all drift. */
export async function printPullRequest(
  all: readonly AreaReport[],
  branch: Branch | undefined,
): Promise<void> {
  const sections = ['## Knowledge graph drift'];
  if (all.length === 0) sections.push('No area was found.');
  else if (branch) sections.push(describeBranch(all, branch));
  for (const report of branch?.reports ?? all) {
    // The area itself may be stale all the same.
    const state =
      branch && report.state === 'fresh' && !report.damage && !report.degraded
        ? 'no drift from this branch'
        : undefined;
    sections.push(
      renderMarkdown(report, report.state === 'stale' ? await readImpact(report) : undefined, state),
    );
  }
  const files = all.flatMap(({ area, changes }) =>
    [...(branch?.files.get(area.name) ?? changes.map(({ path }) => pathKey(path)))].map((file) =>
      pathKey(rootPath(area, file)),
    ),
  );
  const areas = all.filter(({ state }) => state !== 'unbuilt').map(({ area }) => area);
  const reach = files.length > 0 && renderReach(await new Library().read(areas), files);
  print([...sections, ...(reach ? [reach] : [])].join('\n\n'));
}

function describeBranch(all: readonly AreaReport[], { ref, reports }: Branch): string {
  const countChanges = (some: readonly AreaReport[]): number => some.flatMap(({ changes }) => changes).length;
  const older = countChanges(all) - countChanges(reports);
  return [
    `Only what changed since the merge base with ${escapeMarkdown(ref)} is judged.`,
    ...(reports.length === 0 ? ['That touches no area.'] : []),
    ...(older > 0 ? [`${count(older, 'other file')} had drifted before.`] : []),
  ].join(' ');
}
