import path from 'node:path';
import { type Area, pathInArea } from '../../area/area';
import { readExclusions } from '../../area/scope/exclusions';
import { areasAround, locateRoot, resolveReadings } from '../../area/locate';
import { splitMoves } from '../../drift/moves';
import { describeEdge } from '../../graph/damage';
import { reportOn } from '../../report/assess';
import { type FileImpact, readImpact } from '../../report/impact';
import { areaJson, changeJson } from '../../report/json';
import type { AreaReport, AssessedChange } from '../../report/types';
import { changesToShow, describeChange } from '../../report/wording';
import { UserError } from '../../system/errors';
import { readStats } from '../../system/files';
import { pathKey } from '../../system/paths';
import { printable } from '../../system/text';
import { describeExclusion, readLeftOutLines } from '../print/exclusions';
import { EXIT, type ExitCode, paint, print, printJson } from '../print/output';
import { adviceLines, headline, letterOf, problemLines } from '../print/report';

interface Subject {
  readonly area: Area;
  readonly report: AreaReport;
  /** The path that was asked for, from the area; '' for the area itself. */
  readonly inner: string;
  /** The files to explain, from the area. A move has two. */
  readonly paths: string[];
}

export async function explain(typed: string, flags: { readonly json?: true }): Promise<ExitCode> {
  const { area, report, inner, paths } = await readSubject(typed);
  const exclusions = await readExclusions(area, inner);
  const halves = new Map(splitMoves(report.changes).map((change) => [change.path, change]));
  const asked = new Set(paths);
  const changes = report.changes.filter(({ path: file, from = file }) => asked.has(file) || asked.has(from));
  const impact = await readImpact(report, {
    paths: [...new Set([...paths, ...changes.map((change) => change.path)])],
  });

  if (flags.json) {
    const files = paths.map((file) => {
      const change = halves.get(file);
      const status = change
        ? changeJson(change)
        : { path: file, kind: null, level: report.state === 'unknown' ? null : 'NONE' };
      return { ...status, impact: impact.files.get(file) ?? null };
    });
    const { area: name, state, reason, degraded, update, damage } = areaJson(report);
    printJson({
      schema: 1,
      area: name,
      state,
      reason,
      degraded,
      update,
      damage,
      impactProblem: impact.problem,
      exclusions,
      files,
    });
    return EXIT.ok;
  }

  const shown = changesToShow(changes);
  const blocks = [
    ...shown.map((change) => [...changeBlock(change), ...impactLines(impact.files.get(change.path))]),
    ...paths
      .filter((file) => !halves.has(file))
      .map((file) => [
        unchangedLine(report, file, impact.files.get(file)),
        ...impactLines(impact.files.get(file)),
      ]),
    ...(impact.problem && paths.length > 0
      ? [[`  No impact can be shown: ${printable(impact.problem)}`]]
      : []),
  ];
  const head = [headline(report), ...problemLines(report), ...adviceLines(report)];
  const notes = exclusions.map((found) => printable(`Left out: ${inner}. ${describeExclusion(area, found)}`));
  if (inner === '') notes.push(...(await readLeftOutLines(area)));
  print(
    [head, ...blocks, ...(notes.length > 0 ? [notes] : [])].map((lines) => lines.join('\n')).join('\n\n'),
  );
  return EXIT.ok;
}

/**
 * An area, a folder in one, or a file, which may be deleted or one that a rule would exclude. The innermost
 * area answers.
 */
async function readSubject(typed: string): Promise<Subject> {
  const root = locateRoot(process.cwd());
  let absent: Subject | undefined;
  for (const reading of resolveReadings(root, process.cwd(), typed)) {
    const [area] = areasAround(root, reading);
    if (!area) continue;
    const report = await reportOn(area, { markers: 'none' });
    const inner = pathInArea(area, reading);
    const paths = splitMoves(report.changes)
      .map((change) => change.path)
      .filter((file) => inner === '' || `${pathKey(file)}/`.startsWith(`${pathKey(inner)}/`));
    const stats = readStats(path.join(root, reading));
    if (paths.length > 0 || stats?.isDirectory()) return { area, report, inner, paths };
    if (stats) return { area, report, inner, paths: [inner] };
    if ((await readExclusions(area, inner)).length > 0) absent ??= { area, report, inner, paths };
  }
  if (absent) return absent;
  throw new UserError(`${typed} is neither an area nor a file in one. \`ua-drift check\` lists the areas.`);
}

function changeBlock(change: AssessedChange): string[] {
  const notes = [change.level.toLowerCase(), ...(change.committed ? [] : ['uncommitted'])].join(', ');
  const details = describeChange(change).filter((detail) => detail !== 'cosmetic');
  return [
    `  ${letterOf(change)} ${paint('bold', printable(change.path))}  ${paint('dim', notes)}`,
    ...details.map((detail) => `      ${printable(detail)}`),
  ];
}

function unchangedLine(report: AreaReport, file: string, impact: FileImpact | undefined): string {
  const covered = !report.uncovered.includes(file) && impact?.nodes.length !== 0;
  const status =
    report.state === 'unknown' ? 'not checked' : covered ? 'unchanged' : 'no drift; not in the graph';
  return `    ${paint('bold', printable(file))}  ${paint('dim', status)}`;
}

function impactLines(impact: FileImpact | undefined): string[] {
  if (!impact) return [];
  const gone = new Set(impact.vanishedNodes);
  const sections: [string, readonly string[]][] = [
    ['Nodes', impact.nodes.map((id) => (gone.has(id) ? `${id} (no longer exists)` : id))],
    ['Edges in', impact.incomingEdges.map(describeEdge)],
    ['Layers', impact.layers],
    ['Tour', impact.tourSteps],
  ];
  return sections.flatMap(([label, items]) =>
    items.map(
      (item, index) => `      ${paint('dim', (index === 0 ? label : '').padEnd(10))}${printable(item)}`,
    ),
  );
}
