import { locateInheritableAreas } from '../../area/checkouts';
import { locateRoot } from '../../area/locate';
import { checkAreas } from '../../drift/check';
import type { Scanner } from '../../drift/scope';
import { assessAreas } from '../../report/assess';
import type { FailOn } from '../../report/ci/gate';
import { reportJson } from '../../report/json';
import type { AreaReport } from '../../report/types';
import { turnCachesOff } from '../../system/cache';
import { commandLine } from '../../system/programs/invocation';
import { printable } from '../../system/text';
import { EXIT, type ExitCode, print, printError, printJson, STDERR_LOG } from '../print/output';
import { reportLines } from '../print/report';
import { selectAreas } from '../selection';

export interface CheckFlags {
  readonly json?: true;
  readonly markdown?: true;
  readonly failOn?: FailOn;
  readonly base?: string;
  readonly marker: boolean;
  readonly cache: boolean;
  readonly scanner: Scanner;
  readonly depth: number;
}

export async function check(names: readonly string[], flags: CheckFlags): Promise<ExitCode> {
  const root = locateRoot(process.cwd());
  const { cache, scanner } = flags;
  if (!cache) turnCachesOff();
  const markers = flags.marker ? 'write' : 'none';
  const found = selectAreas(root, names, flags.depth);
  // A new worktree has no area yet. The advice for each that it can inherit says how.
  const areas =
    found.length > 0 || flags.json || flags.failOn ? found : locateInheritableAreas(root, flags.depth);
  const drifts = await checkAreas(areas, {
    cache,
    scanner,
    markers,
    log: STDERR_LOG,
  });
  const reports = await assessAreas(drifts, { cache });
  const branch =
    flags.base === undefined
      ? undefined
      : await (await import('../../report/ci/branch')).readBranch(reports, flags.base);

  if (flags.json) printJson(reportJson(root, reports));
  else if (flags.markdown) await (await import('../print/pull-request')).printPullRequest(reports, branch);
  else if (reports.length > 0) print(reportLines(reports).join('\n'));
  else {
    print(
      `No area found in ${printable(root)}: no .ua folder within ${flags.depth} levels.`,
      `Build a first graph with: ${commandLine('build')} <folder>`,
    );
  }
  if (!flags.failOn) return EXIT.ok;
  if (reports.length > 0) return gate(branch?.reports ?? reports, flags.failOn, !branch && !flags.markdown);
  if (flags.markdown) printError('No area was found, so there is no graph to judge.');
  return EXIT.unusable;
}

/**
 * The exit code of `--fail-on`. Its reasons go to stderr, and so to a CI log.
 * @param isExplained The report on stdout already lists the very files that fail.
 */
async function gate(reports: readonly AreaReport[], failOn: FailOn, isExplained: boolean): Promise<ExitCode> {
  const { findFailures, readDoubts } = await import('../../report/ci/gate');
  const failures = findFailures(reports, failOn);
  const reasons = failures.length > 0 ? (isExplained ? [] : failures) : await readDoubts(reports);
  for (const reason of reasons) printError(reason);
  return failures.length > 0 ? EXIT.failed : reasons.length > 0 ? EXIT.unusable : EXIT.ok;
}
