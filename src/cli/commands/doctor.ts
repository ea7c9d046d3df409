import { locateRoot } from '../../area/locate';
import { diagnose } from '../../setup/doctor';
import type { Finding } from '../../hooks/finding';
import { commandLine } from '../../system/programs/invocation';
import { count, printable } from '../../system/text';
import { EXIT, type ExitCode, paint, print } from '../print/output';

const TONES = { ok: 'green', note: 'dim', problem: 'red' } as const;
const LEVEL_WIDTH = 'problem'.length;
const MAX_SUBJECT_WIDTH = 32;

export async function doctor({ depth }: { readonly depth: number }): Promise<ExitCode> {
  const findings = await diagnose(locateRoot(process.cwd()), depth);
  const problems = findings.filter(({ level }) => level === 'problem').length;
  print(
    ...findingLines(findings),
    '',
    problems > 0 ? `${count(problems, 'problem')} found.` : 'No problem found.',
  );
  return problems > 0 ? EXIT.failed : EXIT.ok;
}

export function findingLines(findings: readonly Finding[]): string[] {
  const width = Math.min(
    MAX_SUBJECT_WIDTH,
    Math.max(...findings.map(({ subject }) => printable(subject).length)),
  );
  return findings.flatMap((finding) => linesOf(finding, width));
}

function linesOf({ level, subject, message, fix, command }: Finding, width: number): string[] {
  const advice = [
    ...(fix === undefined ? [] : `Fix: ${fix}`.split('\n').map(printable)),
    ...(command ? [paint('cyan', commandLine(...command))] : []),
  ];
  return [
    `${paint(TONES[level], level.padEnd(LEVEL_WIDTH))}  ${printable(subject).padEnd(width)}  ${printable(message)}`,
    ...advice.map((line, index) => ' '.repeat(LEVEL_WIDTH + width + (index === 0 ? 4 : 9)) + line),
  ];
}
