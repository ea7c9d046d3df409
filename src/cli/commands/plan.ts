import { OrderFolder, problemWith } from '../../refresh/orders/orders';
import { nextStep, publish, type Waiting } from '../../refresh/pipeline';
import { startWork } from '../../refresh/start';
import type { Work } from '../../refresh/work';
import { areaArgument, commandLine } from '../../system/invocation';
import { count, printable } from '../../system/text';
import { areaToBe, prepare } from './build';
import { EXIT, type ExitCode, print } from '../print/output';
import { costLines, describeOrder, jobLines, shownPath } from '../print/pipeline';
import { type AgentFlags, parseRequest } from './refresh-agent';
import { labelled } from '../print/report';

export type PlanFlags = Pick<AgentFlags, 'full' | 'uncovered' | 'outdated' | 'files' | 'review'>;

export async function plan(folder: string, flags: PlanFlags): Promise<ExitCode> {
  const area = areaToBe(folder);
  await prepare(area, flags);
  const work = await startWork(area, parseRequest(area, flags));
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

/** Tells whoever answers by hand what to read, and where to write. */
export function orderLines({ area }: Work, { orders }: Waiting): string[] {
  const folder = new OrderFolder(area);
  return [
    `${count(orders.length, 'order')} to answer. Read each prompt in full, and write the JSON that it asks for to its answer file.`,
    ...orders.flatMap((order, index) => {
      const paths = folder.pathsOf(order);
      const reply = folder.replyTo(order);
      const problem = reply && problemWith(order, reply);
      return [
        '',
        `${index + 1}. ${order.task === 'analyze' ? 'Analyse' : 'Write'} ${describeOrder(order)}`,
        labelled('Prompt', shownPath(paths.prompt)),
        labelled('Answer', shownPath(paths.answer)),
        ...(problem ? [labelled('Redo', printable(problem))] : []),
      ];
    }),
    '',
    `Then run: ${commandLine('apply', areaArgument(area))}`,
  ];
}
