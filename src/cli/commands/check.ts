import { findRoot } from '../../area/find';
import { checkAreas } from '../../drift/check';
import type { Scanner } from '../../drift/scope';
import { assessAreas } from '../../report/assess';
import { reportJson } from '../../report/json';
import type { AreaReport } from '../../report/types';
import { commandLine } from '../../system/invocation';
import { printable } from '../../system/text';
import { EXIT, type ExitCode, print, printJson, STDERR_LOG } from '../print/output';
import { reportLines } from '../print/report';
import { selectAreas } from '../selection';

export interface CheckFlags {
  readonly json?: true;
  readonly markdown?: true;
  readonly failOn?: 'stale' | 'structural';
  readonly marker: boolean;
  readonly cache: boolean;
  readonly scanner: Scanner;
  readonly depth: number;
}

export async function check(names: readonly string[], flags: CheckFlags): Promise<ExitCode> {
  const root = findRoot(process.cwd());
  const { cache, scanner } = flags;
  const markers = flags.marker ? 'write' : 'none';
  const drifts = await checkAreas(selectAreas(root, names, flags.depth), {
    cache,
    scanner,
    markers,
    log: STDERR_LOG,
  });
  const reports = await assessAreas(drifts, { cache });

  if (flags.json) printJson(reportJson(root, reports));
  else if (flags.markdown) await printMarkdown(reports);
  else if (reports.length > 0) print(reportLines(reports).join('\n'));
  else {
    print(
      `No area found in ${printable(root)}: no .ua folder within ${flags.depth} levels.`,
      `Build a first graph with: ${commandLine('build')} <folder>`,
    );
  }
  return flags.failOn ? gate(reports, flags.failOn) : EXIT.ok;
}

function gate(reports: readonly AreaReport[], failOn: 'stale' | 'structural'): ExitCode {
  const fails = ({ damage, changes }: AreaReport): boolean =>
    damage !== null || changes.some((change) => failOn === 'stale' || change.level === 'STRUCTURAL');
  if (reports.some(fails)) return EXIT.failed;
  const inDoubt =
    reports.length === 0 || reports.some((report) => report.state === 'unknown' || report.degraded);
  return inDoubt ? EXIT.unusable : EXIT.ok;
}

async function printMarkdown(reports: readonly AreaReport[]): Promise<void> {
  const [{ impactOf }, { renderMarkdown }] = await Promise.all([
    import('../../report/impact'),
    import('../../report/markdown'),
  ]);
  const sections = ['## Knowledge graph drift', ...(reports.length === 0 ? ['No area was found.'] : [])];
  for (const report of reports) {
    sections.push(renderMarkdown(report, report.state === 'stale' ? await impactOf(report) : undefined));
  }
  print(sections.join('\n\n'));
}
