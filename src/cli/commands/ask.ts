import { answer, type Question } from '../../ask/answer';
import { Library, readScope } from '../../ask/library';
import { answerJson } from '../../ask/words/json';
import { describeAnswer, type Section } from '../../ask/words/text';
import { PLAIN_VOICE } from '../../ask/words/voice';
import { EXIT, type ExitCode, paint, print, printJson } from '../print/output';

export interface AskFlags {
  readonly json?: true;
  readonly depth: number;
}

/** `find`, `show` and `impact`. A target that names no one item exits 1. */
export async function ask(question: Question, flags: AskFlags): Promise<ExitCode> {
  const { areas, readings } = readScope(process.cwd(), flags.depth);
  const found = await answer(await new Library().read(areas), question, readings);
  if (flags.json) printJson(answerJson(found));
  else print(describeAnswer(found, PLAIN_VOICE).map(sectionText).join('\n\n'));
  return found.kind === 'miss' ? EXIT.failed : EXIT.ok;
}

function sectionText({ title, rows }: Section): string {
  return [paint('bold', title), ...rows.map((row) => row.replace(/^/gm, '  '))].join('\n');
}
