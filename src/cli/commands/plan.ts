import { nextStep, publish } from '../../refresh/pipeline';
import { startWork } from '../../refresh/start';
import { areaArgument, commandLine } from '../../system/programs/invocation';
import { EXIT, type ExitCode, print } from '../print/output';
import { costLines, jobLines, orderLines } from '../print/pipeline';
import { areaToBe } from '../selection';
import { prepare } from './build';
import { type AgentFlags, resolveRequest } from './refresh-agent';

export type PlanFlags = Pick<AgentFlags, 'full' | 'uncovered' | 'outdated' | 'files' | 'review'>;

export async function plan(folder: string, flags: PlanFlags): Promise<ExitCode> {
  const area = areaToBe(folder);
  await prepare(area, flags);
  const work = await startWork(area, resolveRequest(area, flags));
  const step = await nextStep(work);
  publish(work, step);
  const name = areaArgument(area);
  print(
    ...jobLines(work),
    ...('orders' in step
      ? [...costLines(work, step), '', ...orderLines(work, step)]
      : ['', `No order is open. To save whatever needs no model: ${commandLine('apply', name)}`]),
  );
  return EXIT.ok;
}
