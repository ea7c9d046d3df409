import { readJob } from '../../refresh/orders/job';
import { OrderFolder } from '../../refresh/orders/orders';
import { nextStep, publish } from '../../refresh/pipeline';
import { resumeWork } from '../../refresh/work';
import { UserError } from '../../system/errors';
import { readStats } from '../../system/files';
import { areaArgument, commandLine } from '../../system/programs/invocation';
import { printable } from '../../system/text';
import { EXIT, type ExitCode, print } from '../print/output';
import { orderLines } from '../print/pipeline';
import { areaToBe } from '../selection';
import { save } from './refresh-agent';

export async function apply(folder: string): Promise<ExitCode> {
  const area = areaToBe(folder);
  const job = readJob(area);
  if (!job)
    throw new UserError(
      `Nothing is planned for ${area.name}. First run: ${commandLine('plan', areaArgument(area))}`,
    );
  const work = await resumeWork(area, job);
  const step = await nextStep(work);
  if (!('orders' in step)) return save(work, step);

  const orders = new OrderFolder(area);
  const overdue = step.orders.some((order) => readStats(orders.pathsOf(order).order));
  publish(work, step);
  const state = overdue ? 'some answers are missing or cannot be used' : 'the answers are taken in';
  print(`${printable(area.name)}: ${state}. The graph is not saved yet.`, ...orderLines(work, step));
  return overdue ? EXIT.failed : EXIT.ok;
}
